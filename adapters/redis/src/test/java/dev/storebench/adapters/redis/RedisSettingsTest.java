package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedisSettingsTest {
  private final RedisAdapter adapter = new RedisAdapter();

  @ParameterizedTest
  @CsvSource({
    "redis://cache_1, cache_1:6379",
    "REDISS://me:p@ss/w%rd@db.example:6380/2?protocol=3, db.example:6380",
    "redis://:hunter2@[::1]:7000/, [::1]:7000"
  })
  void urlIsShownAsHostAndPort(String url, String shown) {
    assertThat(adapter.accepts(url)).isTrue();
    assertThat(Endpoint.of(url, StoreSettings.of("redis"))).hasToString(shown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis://:hunter2@", "redis://:hunter2@h:70000", "redis://:hunter2@h/x"})
  void badUrlIsRefusedWithoutItsPassword(String url) {
    SettingException error = refusal(url, Map.of(), Map.of());
    assertThat(error.key()).isEqualTo("url");
    assertThat(error).hasMessageNotContaining("hunter2").hasNoCause();
  }

  @Test
  void directivesCannotMoveTheServerOrAddALine() {
    assertThat(refusal(null, Map.of("Bind", "::1"), Map.of()))
        .hasMessageContaining("cannot be set");
    assertThat(refusal(null, Map.of("hz", "10\nport 1"), Map.of()))
        .hasMessageContaining("one line");
    assertThat(refusal(null, Map.of("port 1", ""), Map.of())).hasMessageContaining("no directive");
  }

  @Test
  void usersServerIsNeverReconfigured() {
    assertThat(refusal("redis://db", Map.of("hz", "20"), Map.of()).key()).isEqualTo("server");
  }

  @Test
  void unknownClientKeyIsRefused() {
    assertThat(refusal(null, Map.of(), Map.of("protocl", "3"))).hasMessageContaining("protocol");
  }

  private SettingException refusal(
      String url, Map<String, String> server, Map<String, String> client) {
    StoreSettings settings =
        new StoreSettings(
            "r",
            "redis",
            url,
            null,
            null,
            Durability.SYNC,
            1 << 30,
            server,
            client,
            null,
            null,
            null,
            Replication.SINGLE);
    return catchThrowableOfType(SettingException.class, () -> adapter.check(settings));
  }
}
