package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresSettingsTest {
  private static final StoreSettings HOSTED = StoreSettings.of("postgres");

  private final PostgresAdapter adapter = new PostgresAdapter();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jdbc:postgresql://a:1,b:2/db?targetServerType=primary | a:1,b:2",
        "jdbc:postgresql:db | localhost:5432",
        "jdbc:postgresql://[::1]:7/db?password=a@b | [::1]:7",
        "postgres://me:secret@my_host.invalid | my_host.invalid:5432",
        "postgresql://me:se@c:ret@a:1,b/db?sslmode=require | a:1,b:5432",
        "postgres://a:1/db?user=me@corp | a:1",
        "postgres:///db?host=a&port=7 | a:7"
      })
  void urlIsAcceptedAndShownAsItsHostsAndPorts(String url, String shown) {
    assertThat(adapter.accepts(url)).isTrue();
    adapter.check(HOSTED.at(url, null, null));
    assertThat(Endpoint.of(url, HOSTED)).hasToString(shown);
  }

  @Test
  void libpqUrlIsDecodedAsLibpqDoesAndTheSuiteWins() {
    String url = "postgres://m%65:a+b%2F%@h/d%20b?application_name=x+y";
    assertThat(Url.read(url, Map.of()))
        .containsEntry("user", "me")
        .containsEntry("password", "a+b/%")
        .containsEntry("PGDBNAME", "d b")
        .containsEntry("ApplicationName", "x+y");
    assertThat(Url.read(url, Map.of("password", "c&d=%"))).containsEntry("password", "c&d=%");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://h?password=hunter2",
        "jdbc:postgresql://h/a/b?password=hunter2",
        "jdbc:postgresql://me:hunter2@h:1/db",
        "jdbc:postgresql://me:hunter2@h/db",
        "jdbc:postgresql://,/db?password=hunter2",
        "postgres://me:hunter2@h:port/db",
        "postgres://me:12/hunter2@h/db",
        "postgres://me:hunter2@h/db?sslmode=maybe"
      })
  void badUrlIsRefusedWithItsPasswordInNoMessageOrLog(String url) {
    List<LogRecord> logged = new ArrayList<>();
    Handler handler =
        new StreamHandler() {
          @Override
          public synchronized void publish(LogRecord record) {
            logged.add(record);
          }
        };
    Logger.getLogger("").addHandler(handler);
    try {
      assertRefused(HOSTED.at(url, null, null), "url");
    } finally {
      Logger.getLogger("").removeHandler(handler);
    }
    assertThat(logged).isEmpty();
  }

  @Test
  void settingsThatCannotWorkAreRefusedUnderTheirKey() {
    assertRefused(HOSTED.withClient(Map.of("prepareTreshold", "1")), "client");
    assertRefused(HOSTED.withClient(Map.of("PGHOST", "elsewhere")), "client");
    assertRefused(HOSTED.withServer(Map.of("Listen_Addresses", "*")), "server");
    assertRefused(HOSTED.withServer(Map.of("include_dir", "x")), "server");
    assertRefused(HOSTED.withServer(Map.of("work_mem", "1\nport=1")), "server");
    assertRefused(HOSTED.withServer(Map.of("a=1 #", "1")), "server");
    assertRefused(HOSTED.withTls(new Tls(null, true)), "tls");
    assertRefused(HOSTED.at(null, null, "hunter2"), "password");
    StoreSettings own = HOSTED.at("postgres://h/db", null, null);
    assertRefused(own.withServer(Map.of("work_mem", "1MB")), "server");
    assertRefused(own.withTls(new Tls("/no/such.pem", true)), "tls");
  }

  @Test
  void profileShowsTheTimeOutsAndNoSecretClientKey() {
    Endpoint endpoint =
        Endpoint.of("postgres://h/db", HOSTED.withClient(Map.of("sslpassword", "hunter2")));
    assertThat(endpoint.settings(Duration.ofMillis(1500)))
        .extracting(setting -> setting.name() + "=" + setting.value())
        .contains("client socketTimeout=1.5", "client loginTimeout=2", "client sslpassword=***");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "on | '' | 1",
        "on | a, b | 2",
        "remote_apply | ANY 2 (a, b, c) | 3",
        "on | 3(*) | 4",
        "local | FIRST 2 (a, b) | 1",
        "off | a | 1"
      })
  void copiesFollowTheSynchronousStandbys(String commit, String standbys, int copies) {
    Map<String, String> values =
        Map.of("synchronous_commit", commit, "synchronous_standby_names", standbys);
    assertThat(new ServerState(values, false).copies()).isEqualTo(copies);
  }

  @Test
  void durabilityIsSyncOnlyIfTheServerSaysThatItSyncs() {
    Map<String, String> unsynced = Map.of("fsync", "off", "synchronous_commit", "on");
    assertThat(new ServerState(unsynced, false).durability()).isEqualTo(Durability.ASYNC);
    assertThat(new ServerState(Map.of(), false).durability()).isNull();
    assertThat(new ServerState(Map.of(), false).copies()).isNull();
  }

  private void assertRefused(StoreSettings settings, String key) {
    assertThatThrownBy(() -> adapter.check(settings))
        .isInstanceOfSatisfying(
            SettingException.class, error -> assertThat(error.key()).isEqualTo(key))
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
