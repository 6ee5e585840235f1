package dev.storebench.adapters.postgres;

import static dev.storebench.adapters.postgres.Server.HOSTED;
import static dev.storebench.adapters.postgres.Server.LAYOUT;
import static dev.storebench.adapters.postgres.Server.PATIENT;
import static dev.storebench.adapters.postgres.Server.REQUESTS;
import static dev.storebench.adapters.postgres.Server.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Certificates;
import dev.storebench.adapters.testkit.Sent;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The store on a server that stands for a user's own. */
@Timeout(300)
class PostgresServerIT {
  private static final String PASSWORD = "p+ss w@rd/%";

  @TempDir static Path folder;
  private static Server server;
  private static String ca;

  @BeforeEach
  void startOnce() throws Exception {
    if (server != null) {
      return;
    }
    Certificates files = Certificates.create(folder);
    ca = files.certificate().toString();
    Map<String, String> tls =
        Map.of("ssl", "on", "ssl_cert_file", ca, "ssl_key_file", files.key().toString());
    server = Server.start(HOSTED.withServer(tls), folder);
    server.execute(
        "CREATE ROLE bench LOGIN PASSWORD '" + PASSWORD + "'",
        "CREATE ROLE guest LOGIN PASSWORD 'guest'",
        "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
        "CREATE SCHEMA \"odd {it's} ?\"",
        "GRANT USAGE, CREATE ON SCHEMA \"odd {it's} ?\" TO bench",
        "ALTER ROLE bench SET search_path = \"odd {it's} ?\", public");
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void managedServicesUrlAndLeastRightsAreEnough() throws Exception {
    String url = "postgres://bench:p+ss%20w%40rd%2F%25@" + server.address() + "/postgres";
    try (Store store = open(HOSTED.at(url, null, null), "storebench_least")) {
      store.create();
      store.load(List.of(REQUESTS.insert("a", "1")));
      store.settle();
      store.writeNote("note");
      assertThat(Answer.to(REQUESTS.read("a"), store)).hasSize(1);
      Profile profile = store.describe();
      assertThat(profile.durability()).isEqualTo(Durability.SYNC);
      assertThat(Server.settings(profile)).containsEntry("client TLS", "on, not verified");
      assertThat(profile.toString()).doesNotContain("w@rd");
      assertThat(store.namespaces()).containsExactly("storebench_least");
      store.remove();
      assertThat(store.namespaces()).isEmpty();
    }
  }

  @Test
  void pipelinedWriteIsAcknowledgedOnlyIfItsBatchCommitted() throws Exception {
    try (Store store = server.open("storebench_batch")) {
      store.create();
      server.execute("ALTER TABLE storebench_batch ADD CHECK (\"$key\" <> 'k1255')");
      List<Request> inserts =
          IntStream.range(1000, 1300).mapToObj(i -> REQUESTS.insert("k" + i, "v")).toList();

      List<Sent> ends = Sent.through(store, inserts);

      assertThat(ends.subList(128, 256)).extracting(Sent::outcome).containsOnly("failed");
      assertThat(
              IntStream.range(0, 300)
                  .filter(i -> ends.get(i).error() == null)
                  .mapToObj(i -> "k" + (1000 + i)))
          .hasSize(172)
          .containsExactlyElementsOf(
              server.ask("SELECT \"$key\" FROM storebench_batch ORDER BY 1"));
      store.remove();
    }
  }

  @Test
  void pipelineKeepsTheOrderOfOneKeysRequests() throws Exception {
    try (Store store = server.open("storebench_order")) {
      store.create();
      store.insert(REQUESTS.insert("k", "old"));

      List<Sent> ends =
          Sent.through(
              store,
              List.of(
                  REQUESTS.delete("k"),
                  REQUESTS.read("k"),
                  REQUESTS.insert("k", "new"),
                  REQUESTS.read("k")));

      assertThat(ends).extracting(Sent::outcome).containsOnly("ok");
      assertThat(ends).extracting(end -> end.records().size()).containsExactly(0, 0, 0, 1);
      store.remove();
    }
  }

  @Test
  void foreignTablesWithLookAlikeNamesSurviveRemoval() throws Exception {
    List<String> foreign =
        List.of(
            "public.storebench_ours",
            "public.storebench_ours__series",
            "\"odd {it's} ?\".storebench_ours2",
            "\"odd {it's} ?\".storebench_ours__mine",
            "\"odd {it's} ?\".\"Storebench_ours\"");
    for (String table : foreign) {
      server.execute(
          "CREATE TABLE " + table + " AS SELECT 7", "ALTER TABLE " + table + " OWNER TO bench");
    }
    try (Store store = open(HOSTED.at(server.url(), "bench", PASSWORD), "storebench_ours")) {
      store.remove();
      store.create();
      store.insert(REQUESTS.insert("a", "1"));
      store.remove();
      store.remove();
    }
    for (String table : foreign) {
      assertThat(server.ask("SELECT * FROM " + table)).containsExactly("7");
      server.execute("DROP TABLE " + table);
    }
  }

  @Test
  void callsAgreeWithTheServersStatisticsAndUseTheKeysIndex() throws Exception {
    try (Store store = server.open("storebench_counted")) {
      store.create();
      store.load(records(2000, 0));
      store.settle();
      for (int i = 0; i < 20; i++) {
        store.insert(REQUESTS.insert("new" + i, "1"));
        store.update(REQUESTS.update("key" + i, 0, "2"));
        store.delete(REQUESTS.delete("new" + i));
        Answer.to(REQUESTS.read("key" + i), store);
        Answer.to(REQUESTS.scan("key" + i, 10), store);
        store.increment(REQUESTS.increment("key" + i, 1));
      }
    }
    String counts =
        "SELECT concat_ws(' ', n_tup_ins, n_tup_upd, n_tup_del, idx_scan >= 80, vacuum_count)"
            + " FROM pg_stat_user_tables WHERE relname IN"
            + " ('storebench_counted', 'storebench_counted__counters') ORDER BY relname";
    eventually(
        "the counts arrive",
        () -> server.ask(counts).equals(List.of("2020 20 20 t 1", "20 0 0 f 0")));
  }

  @Test
  void batchThatIsPartlyThereIsCompleted() throws Exception {
    try (Store store = server.open("storebench_partly")) {
      store.create();
      store.load(records(3, 0));
      store.load(records(5, 0));
    }
    assertThat(server.ask("SELECT count(*) FROM storebench_partly")).containsExactly("5");
  }

  @Test
  void keysSortByBytesInADatabaseThatSortsOtherwise() throws Exception {
    server.execute(
        "CREATE DATABASE english OWNER storebench TEMPLATE template0"
            + " LOCALE_PROVIDER icu ICU_LOCALE 'en'");
    String url = server.url().replace("/postgres?", "/english?");
    try (Store store = open(HOSTED.at(url, null, null), "storebench_sorted")) {
      store.create();
      store.load(List.of(REQUESTS.insert("a", "1"), REQUESTS.insert("B", "1")));
      assertThat(Answer.to(REQUESTS.scan("A", 9), store))
          .extracting(Answer.Found::key)
          .containsExactly("B", "a");
    }
  }

  @Test
  void sweeperDeletesExpiredRowsAndOnlyAnExpiringLayoutPaysForIt() throws Exception {
    StoreSettings settings = HOSTED.at(server.url(), null, null);
    Layout expiring = new Layout(LAYOUT.fields(), Set.of(Operation.READ), true);
    Layout plain = new Layout(LAYOUT.fields(), Set.of(Operation.READ));
    try (Store swept = Server.open(settings, "storebench_ttl", expiring, PATIENT);
        Store lasting = Server.open(settings, "storebench_plain", plain, PATIENT)) {
      swept.create();
      lasting.create();
      swept.load(records(2500, 1));
      swept.insert(REQUESTS.insert("lasting", "1"));
      eventually(
          "one row is left",
          () -> server.ask("SELECT \"$key\" FROM storebench_ttl").equals(List.of("lasting")));
    }
    assertThat(server.ask("SELECT relname FROM pg_class WHERE relname LIKE 'storebench_plain%'"))
        .containsExactlyInAnyOrder("storebench_plain", "storebench_plain__key");
  }

  @Test
  void durabilityOfAUsersServerChangesOurSessionsOnly() throws Exception {
    StoreSettings async = HOSTED.at(server.url(), null, null).withDurability(Durability.ASYNC);
    try (Store store = open(async, "storebench_async")) {
      assertThat(store.describe().durability()).isEqualTo(Durability.ASYNC);
      assertThat(server.ask("SHOW synchronous_commit")).containsExactly("on");
    }
  }

  @Test
  void connectionThatTurnsReadOnlyIsReplaced() throws Exception {
    try (Store store = server.open("storebench_demoted")) {
      store.create();
      // The store's one connection starts read-only and stays so; a new one would not be.
      server.execute("ALTER ROLE storebench SET default_transaction_read_only = on");
      assertThat(Answer.to(REQUESTS.read("a"), store)).isEmpty();
      server.execute("ALTER ROLE storebench RESET default_transaction_read_only");
      assertFails(() -> store.insert(REQUESTS.insert("a", "1")), "read-only", "read-only");
      store.insert(REQUESTS.insert("a", "1"));
      assertThat(Answer.to(REQUESTS.read("a"), store)).hasSize(1);
    }
  }

  @Test
  void deadHostAmongSeveralIsPassedOver() throws Exception {
    String url = server.url().replace("//", "//127.0.0.1:" + deadPort() + ",");
    try (Store store = open(HOSTED.at(url, null, null), "storebench_hosts")) {
      assertThat(Server.settings(store.describe()))
          .containsEntry("client targetServerType", "primary");
    }
    assertOpenFails(HOSTED.at(url, "bench", "not w@rd"), "auth", "password authentication failed");
    assertOpenFails(HOSTED.at(url, "bench", null), "connect", "no password");
    assertOpenFails(
        HOSTED.at(url + "&options=-c%20default_transaction_read_only=on", null, null),
        "no-primary",
        " is down, " + server.address() + " is read-only");
  }

  @Test
  void eachCauseOfARefusalIsNamedOnOneLine() throws Exception {
    String dead = "127.0.0.1:" + deadPort();
    assertOpenFails(HOSTED.at("postgres://" + dead + "/db", null, null), "connect", dead);
    assertOpenFails(
        HOSTED.at(server.url(), "bench", "not w@rd"), "auth", "password authentication failed");
    assertOpenFails(HOSTED.at(server.url(), "bench", null), "connect", "no password");
    assertOpenFails(
        HOSTED.at(server.url().replace("/postgres?", "/nowhere?"), null, null),
        "no-database",
        "\"nowhere\" does not exist");
    assertOpenFails(
        HOSTED.at(server.url() + "&currentSchema=nowhere", null, null), "denied", "no schema");
    try (Store store = open(HOSTED.at(server.url(), "guest", "guest"), "storebench_guest")) {
      assertFails(store::create, "denied", "permission denied for schema public");
    }
  }

  @Test
  void tlsVerifiesTheCertificateAndTheNameUnlessToldNotTo() throws Exception {
    String lax = "&sslmode=disable&sslfactory=org.postgresql.ssl.NonValidatingFactory";
    StoreSettings byAddress = HOSTED.at(server.url() + lax, "bench", PASSWORD);
    StoreSettings byName =
        HOSTED.at(server.url().replace("127.0.0.1", "localhost") + lax, "bench", PASSWORD);
    assertThat(tlsOf(byName)).isEqualTo("off");
    assertThat(tlsOf(byName.withTls(new Tls(ca, true)))).isEqualTo("verified");
    assertThat(tlsOf(byAddress.withTls(new Tls(null, false)))).isEqualTo("on, not verified");
    assertOpenFails(byName.withTls(new Tls(null, true)), "tls", "certificate is not trusted");
    assertOpenFails(byAddress.withTls(new Tls(ca, true)), "tls", "127.0.0.1 could not be verified");
  }

  @Test
  void frozenServerMakesWritesUnknownAndTheSameStoreWorksAfterTheThaw() throws Exception {
    StoreSettings settings = HOSTED.at(server.url(), null, null);
    try (Store store = Server.open(settings, "storebench_frozen", LAYOUT, Duration.ofSeconds(4))) {
      store.create();
      store.increment(REQUESTS.increment("a", 1));
      server.nodes().signal("STOP");
      try {
        StoreException sent = thrown(() -> store.increment(REQUESTS.increment("a", 1)));
        assertThat(sent.errorClass()).isEqualTo("timeout");
        assertThat(sent.mayHaveTakenEffect()).isTrue();
        assertFails(() -> store.increment(REQUESTS.increment("a", 1)), "connect", "timed out");
      } finally {
        server.nodes().signal("CONT");
      }
      assertThat(store.total(REQUESTS.total("a"))).isBetween(1L, 2L);
    }
  }

  @Test
  void killedServerKeepsItsWritesAndTheSameStoreWorksAtOnce() throws Exception {
    try (Store store = server.open("storebench_killed")) {
      store.create();
      store.increment(REQUESTS.increment("a", 1));
      server.nodes().kill();
      try {
        assertThat(thrown(() -> store.increment(REQUESTS.increment("a", 1))).mayHaveTakenEffect())
            .isTrue();
        assertFails(() -> store.increment(REQUESTS.increment("a", 1)), "connect", "refused");
      } finally {
        server.nodes().restart();
      }
      assertThat(store.total(REQUESTS.total("a"))).isEqualTo(1);
    }
  }

  private static List<Request> records(int count, int ttlSeconds) {
    List<Request> all =
        IntStream.range(0, count).mapToObj(i -> REQUESTS.insert("key" + i, "1")).toList();
    all.forEach(request -> request.setTtlSeconds(ttlSeconds));
    return all;
  }

  private static Store open(StoreSettings settings, String namespace) throws StoreException {
    return Server.open(settings, namespace, LAYOUT, PATIENT);
  }

  private static String tlsOf(StoreSettings settings) throws StoreException {
    try (Store store = open(settings, "storebench_tls")) {
      return Server.settings(store.describe()).get("client TLS");
    }
  }

  private static int deadPort() throws Exception {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static void assertOpenFails(StoreSettings settings, String errorClass, String cause) {
    assertFails(() -> open(settings, "storebench_refused").close(), errorClass, cause);
  }

  private static void assertFails(ThrowingCallable call, String errorClass, String cause) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            StoreException.class,
            error -> {
              assertThat(error.getMessage()).contains(cause).doesNotContain("w@rd").hasLineCount(1);
              assertThat(error.errorClass()).isEqualTo(errorClass);
              assertThat(error.mayHaveTakenEffect()).isFalse();
            });
  }

  private static StoreException thrown(ThrowingCallable call) {
    return catchThrowableOfType(StoreException.class, call);
  }
}
