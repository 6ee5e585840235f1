package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisPromotionTest {
  private final RedisRecipe recipe = new RedisRecipe();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "41:M 06 Sep 2026 04:22:16.023 * MASTER MODE enabled (user request from 'id=9 fd=13')",
        "41:M 06 Sep 2026 04:22:16.023 * PRIMARY MODE enabled (user request from 'id=9 fd=13')",
        "41:S 06 Sep 2026 04:22:16.023 # Failover election won: I'm the new master.",
        "41:S 06 Sep 2026 04:22:16.023 * Failover election won: I'm the new master."
      })
  void promotionHasTheTimeOfItsLine(String line) {
    assertThat(recipe.promotion(line)).contains(Instant.parse("2026-09-06T04:22:16.023Z"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "42:X 06 Sep 2026 04:22:16.023 # +switch-master storebench 127.0.0.1 1 127.0.0.1 2",
        "41:S 06 Sep 2026 04:22:16.023 * MASTER <-> REPLICA sync started",
        "41:S 06 Sep 2026 04:22:16.023 # Starting a failover election for epoch 7.",
        "41:M 06 Sep 2026 04:22:16.023 * Ready to accept connections"
      })
  void otherLinesAreNoPromotion(String line) {
    assertThat(recipe.promotion(line)).isEmpty();
  }
}
