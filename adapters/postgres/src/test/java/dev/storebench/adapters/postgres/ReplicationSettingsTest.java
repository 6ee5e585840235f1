package dev.storebench.adapters.postgres;

import static dev.storebench.adapters.postgres.Server.HOSTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplicationSettingsTest {
  private static final Replication THREE = Replication.of(Patroni.TOPOLOGY);
  private static final StoreSettings CLUSTER = HOSTED.withReplication(THREE);
  private static final StoreSettings OWN = HOSTED.at("postgres://a,b/db", null, null);

  private final PostgresAdapter adapter = new PostgresAdapter();

  @Test
  @EnabledOnOs(OS.LINUX)
  void clusterRefusesWhatPostgresCannotPromise() {
    assertRefused(CLUSTER.withDurability(Durability.NONE), "durability", "unlogged");
    StoreSettings async = CLUSTER.withDurability(Durability.ASYNC);
    assertRefused(async, "durability", "acknowledge: one");
    adapter.check(async.withReplication(THREE.with(Acknowledge.ONE, ReadFrom.ANY)));
    assertRefused(
        HOSTED.withReplication(THREE.with(Acknowledge.ALL, ReadFrom.MAJORITY)),
        "read-from",
        "primary or any");
    assertRefused(
        CLUSTER.withServer(Map.of("Synchronous_Standby_Names", "*")), "server", "Patroni");
    assertRefused(CLUSTER.withClient(Map.of("targetservertype", "any")), "client", "read-from");
    for (long millis : new long[] {4000, 6500}) {
      assertRefused(
          HOSTED.withReplication(THREE.withFailureTimeout(Duration.ofMillis(millis))),
          "failure-timeout",
          "whole seconds, 5s or more");
    }
  }

  @Test
  void urlRefusesWhatOnlyItsServerCanDecideAndOneNodeIsItsOwnMajority() {
    Replication majority = Replication.SINGLE.with(Acknowledge.MAJORITY, ReadFrom.PRIMARY);
    Replication readAll = Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.ALL);
    assertRefused(OWN.withReplication(majority), "acknowledge", "synchronous_standby_names");
    assertRefused(OWN.withReplication(readAll), "read-from", "primary or any");
    assertRefused(
        OWN.withReplication(new Replication(null, 1, 2, null, null, null)), "replicas", "remove");
    adapter.check(HOSTED.withReplication(majority));
    adapter.check(HOSTED.withReplication(readAll));
  }

  @Test
  void urlsOwnChoiceOfServerHoldsUnlessReadFromIsGiven() {
    String standbys = "jdbc:postgresql://a,b/db?targetServerType=preferSecondary";
    StoreSettings asked =
        OWN.withReplication(Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.ANY));
    assertThat(Endpoint.of(standbys, OWN).watched()).isFalse();
    assertThat(Endpoint.of(standbys, asked).watched()).isTrue();
    assertThat(Endpoint.of("postgres://a,b/db", OWN).watched()).isTrue();
    assertThat(Endpoint.of("postgres://a/db", asked).watched()).isFalse();
  }

  @Test
  void timersArePatronisDefaultsAndOtherwiseKeepItsRule() {
    assertThat(Timers.of(null)).isEqualTo(new Timers(30, 10, 10));
    assertThat(Timers.of(Duration.ofSeconds(5))).isEqualTo(new Timers(5, 1, 2));
    assertThat(Timers.of(null).reconnectMillis()).isEqualTo(5000);
    for (int ttl = 5; ttl < 100; ttl++) {
      Timers timers = Timers.of(Duration.ofSeconds(ttl));
      assertThat(timers.loopWaitSeconds()).isBetween(1L, ttl - 2 * timers.retryTimeoutSeconds());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | log of the primary alone.",
        "\"postgres-2\" | log, and is on 2 nodes.",
        "2 (a,b) | log, and is on 3 nodes (as few as 2 while nodes are down)."
      })
  void promiseSaysHowFewCopiesPatroniSettlesFor(String standbys, String end) {
    Map<String, String> values =
        Map.of("fsync", "on", "synchronous_commit", "on", "synchronous_standby_names", standbys);
    assertThat(new ServerState(values, false).promise(true)).endsWith(end);
  }

  @Test
  void promotionIsWhenAServerBeginsToTakeWrites() {
    PostgresRecipe recipe = new PostgresRecipe();
    String prefix = "2026-03-04 05:06:07.089 GMT [412] LOG:  ";
    assertThat(recipe.promotion(prefix + "database system is ready to accept connections"))
        .contains(Instant.parse("2026-03-04T05:06:07.089Z"));
    assertThat(
            recipe.promotion(prefix + "database system is ready to accept read-only connections"))
        .isEmpty();
    assertThat(recipe.promotion(prefix + "received promote request")).isEmpty();
  }

  private void assertRefused(StoreSettings settings, String key, String advice) {
    assertThatThrownBy(() -> adapter.check(settings))
        .isInstanceOfSatisfying(
            SettingException.class, error -> assertThat(error.key()).isEqualTo(key))
        .hasMessageContaining(advice);
  }
}
