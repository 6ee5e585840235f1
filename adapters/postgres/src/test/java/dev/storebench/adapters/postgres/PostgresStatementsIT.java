package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class PostgresStatementsIT {
  private static final Instant AT = Instant.parse("2024-02-29T23:59:59.123Z");
  private static final UUID ID = new UUID(1, 2);
  private static final String NAMESPACE = "storebench_own";

  @TempDir static Path folder;
  private static Server server;
  private Store store;

  @BeforeEach
  void open() throws Exception {
    if (server == null) {
      server = Server.start(Server.HOSTED.withServer(Map.of("deadlock_timeout", "20ms")), folder);
      server.execute(
          "CREATE TABLE public.theirs AS SELECT 1 AS n",
          "ALTER TABLE public.theirs OWNER TO storebench",
          "CREATE FUNCTION public.raise() RETURNS int LANGUAGE sql AS 'UPDATE theirs SET n = 2 RETURNING n'");
    }
    store = open(Scope.OWN, Durability.SYNC);
    store.create();
  }

  private static Store open(Scope scope, Durability durability) throws StoreException {
    Layout layout = new Layout(List.of("field0"), Set.of(), false, scope);
    return Server.open(
        Server.HOSTED.at(server.url(), null, null).withDurability(durability),
        NAMESPACE,
        layout,
        Server.PATIENT);
  }

  @AfterEach
  void remove() throws Exception {
    if (store != null) {
      store.remove();
      store.close();
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void valuesFitTheirColumnsAndComeBackAsPlainTypes() throws Exception {
    setUp(
        """
        CREATE TYPE mood AS ENUM ('glad');
        CREATE TABLE t (a smallint, b int, c uuid, d numeric, e numeric, f real, g timestamp,
          h bigint, i date, j text[], k int[], l jsonb, m json, n text, o mood, p bool, q text, r timestamptz[], s mood[])
        """);
    List<String> texts = Arrays.asList("a\"\\,{}", null, "NULL");
    List<Object> lines = List.of(Map.of("n", 1L, "tags", List.of("x", 0.5)));
    Bound insert =
        bound(
            "INSERT INTO t VALUES (:a, :b, :c, :d, :e, :f, :g, :h, :i, :j, :k, :l, :m, :n, :o, :p, :q, :r, :s) RETURNING *",
            1L,
            "42",
            ID.toString(),
            3.0,
            19.99,
            0.1,
            AT,
            AT,
            AT,
            texts,
            List.of(List.of(1L), List.of(2L)),
            lines,
            "[1]",
            List.of(1L),
            "glad",
            true,
            null,
            List.of(AT),
            List.of("glad"));
    List<Object> expected =
        Arrays.asList(
            1L,
            42L,
            ID,
            3L,
            19.99,
            0.1,
            AT,
            AT.toEpochMilli(),
            Instant.parse("2024-02-29T00:00:00Z"),
            texts,
            List.of(List.of(1L), List.of(2L)),
            lines,
            List.of(1L),
            "[1]",
            "glad",
            true,
            null,
            List.of(AT),
            List.of("glad"));

    // From the fifth use on, the driver takes its answers in binary.
    for (int use = 0; use < 8; use++) {
      assertThat(store.statements().run(insert).values()).containsExactly(expected);
    }
    assertThat(row("SELECT count(*) FROM t WHERE b = :b OR n = :n", 1L << 40, 5L))
        .containsExactly(0L);
    assertThatThrownBy(() -> row("INSERT INTO t (b) VALUES (:b)", 1.5))
        .hasMessageContaining("\"1.5\"");
    assertThatThrownBy(() -> row("INSERT INTO t (b) VALUES (:b)", 1L << 40))
        .hasMessageContaining("out of range");
  }

  @Test
  void parameterThatMeetsNoColumnKeepsItsOwnTypeAlsoInATransaction() throws Exception {
    Bound open =
        bound("SELECT :a, sum(n), :b + :c FROM unnest(:d) AS n", ID, 1L, 2L, List.of(3L, 4L));

    assertThat(store.statements().transaction(false, runner -> runner.run(open)).values())
        .containsExactly(List.of(ID, 7L, 3L));
    assertThat(row("SELECT :n, :at - interval '1 second', repeat('a', :times)", 5L, AT, 2L))
        .containsExactly(5L, AT.minusSeconds(1), "aa");
    assertThat(row("SELECT date_trunc('day', :at), current_setting('TimeZone')", AT))
        .containsExactly(Instant.parse("2024-02-29T00:00:00Z"), "UTC");
    assertThat(
            row("SELECT jsonb_build_object('k', :v) ? :key, 2 = ANY (:ids)", "v", "k", List.of()))
        .containsExactly(true, false);
    assertThat(
            row("SELECT n FROM jsonb_to_recordset(:lines) AS l (n int)", List.of(Map.of("n", 9L))))
        .containsExactly(9L);
    String among = "SELECT count(*) FROM unnest(:ids) AS id WHERE id = 1";
    assertThat(row(among, List.of(1L))).containsExactly(1L);
    assertThat(row(among, List.of())).containsExactly(0L);
  }

  @Test
  void checkFindsWhatOnlyThePlannerSees() throws Exception {
    setUp("CREATE TABLE t (n int)");

    assertThatThrownBy(
            () ->
                store
                    .statements()
                    .check(bound("INSERT INTO t VALUES (:n) ON CONFLICT (n) DO NOTHING", 1L)))
        .hasMessageContaining("no unique or exclusion constraint");
  }

  @Test
  void checkExcusesWhatANullMayCauseAndNothingElse() throws Exception {
    setUp("CREATE DOMAIN given AS int NOT NULL; CREATE TABLE t (n given, at timestamptz)");
    for (String text :
        List.of(
            "SELECT * FROM unnest(:ids)",
            "SELECT jsonb_build_object('k', :v)",
            "SELECT n FROM t WHERE at > :at - interval '1 hour'",
            "SELECT n FROM t LIMIT :n",
            "INSERT INTO t (n) VALUES (:n)")) {
      store.statements().check(bound(text, (Object) null));
    }

    assertThatThrownBy(
            () -> store.statements().check(bound("SELECT m FROM t WHERE n = :n", (Object) null)))
        .hasMessageContaining("\"m\" does not exist");
    assertThatThrownBy(() -> store.statements().check(bound("SELECT summ(:n)", 1L)))
        .hasMessageContaining("summ");
  }

  @Test
  void timeOrFractionInATextColumnIsFoundByACastAndRefusedWithout() throws Exception {
    setUp("CREATE TABLE t (a text, b varchar(40), c char(40))");
    Map<String, Object> values = Map.of("timestamptz", AT, "float8", 1.0);
    for (String type : values.keySet()) {
      Object value = values.get(type);
      // Each type has a text of its own, as a statement is typed once.
      store.statements().run(bound("INSERT INTO t AS " + type + " VALUES (:v, :v, :v)", value));
      for (String column : List.of("a", "b", "c")) {
        String find = "SELECT count(*) AS " + type + " FROM t WHERE " + column;

        assertThatThrownBy(() -> store.statements().check(bound(find + " = :v", value)))
            .hasMessageContaining(":name::" + type + "::text");
        assertThatThrownBy(() -> row(find + " = ANY (:v)", List.of(value)))
            .hasMessageContaining("another spelling");
        assertThat(row(find + " = :v::" + type + "::text", value)).containsExactly(1L);
      }
    }
  }

  @Test
  void transactionSentWholeTakesOneRoundTrip() throws Exception {
    setUp("CREATE TABLE t (n int, note text)");
    List<Bound> batch =
        List.of(
            bound("INSERT INTO t VALUES (:n, :note) RETURNING note", 1L, "a"),
            bound("UPDATE t SET note = :note", "b"),
            bound("SELECT DISTINCT note FROM t WHERE n = :n", 1L));
    Layout layout = new Layout(List.of("field0"), Set.of(), false, Scope.OWN);
    Map<String, String> counted = Map.of("socketFactory", CountedSockets.class.getName());
    try (Store watched =
        Server.open(
            Server.HOSTED.at(server.url(), null, null).withClient(counted),
            NAMESPACE,
            layout,
            Server.PATIENT)) {
      // Each connection of the pool learns its types first.
      for (int use = 0; use < 20; use++) {
        watched.statements().together(batch, true);
      }
      int before = CountedSockets.roundTrips();

      assertThat(watched.statements().together(batch, true))
          .map(rows -> rows.values().toString())
          .containsExactly("[[a]]", "[]", "[[b]]");
      assertThat(CountedSockets.roundTrips() - before).isEqualTo(1);
    }
    assertThat(row("SELECT count(*) FROM t")).containsExactly(21L);
  }

  @Test
  void transactionSentWholeLeavesNothingIfAStatementOrItsCommitIsRefused() throws Exception {
    setUp("CREATE TABLE t (n int CHECK (n >= 0) UNIQUE DEFERRABLE INITIALLY DEFERRED)");
    String insert = "INSERT INTO t VALUES (:n) RETURNING n";
    for (int size : List.of(2, 32, 33, 300)) {
      for (long wrong : List.of(-1L, 0L)) {
        List<Bound> batch = new ArrayList<>();
        LongStream.range(0, size - 1).forEach(n -> batch.add(bound(insert, n)));
        batch.add(bound(insert, wrong));

        assertThatThrownBy(() -> store.statements().together(batch, true))
            .hasMessageContaining(wrong < 0 ? "check constraint" : "duplicate key")
            .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
        assertThat(row("SELECT count(*) FROM t")).containsExactly(0L);
      }
    }
    assertThat(server.ask("SELECT state FROM pg_stat_activity WHERE state LIKE 'idle in%'"))
        .isEmpty();
    List<Long> numbers = LongStream.range(0, 70).boxed().toList();
    // The server cannot type the last one at the first attempt.
    List<Bound> sound =
        numbers.stream().map(n -> bound(n < 69 ? insert : "SELECT :n + :n - 69", n)).toList();
    assertThat(store.statements().together(sound, true))
        .map(rows -> (Long) rows.values().get(0).get(0))
        .isEqualTo(numbers);
  }

  @Test
  void procedureThatErrsIsUnknownOutsideATransactionAndKeepsItsConnection() throws Exception {
    String body = "$$ BEGIN INSERT INTO t VALUES (pg_backend_pid()); COMMIT; RAISE 'late'; END $$";
    setUp("CREATE TABLE t (pid int); CREATE PROCEDURE p() LANGUAGE plpgsql AS " + body);
    for (Bound call : List.of(bound("call p()"), bound("DO " + body))) {
      assertThatThrownBy(() -> store.statements().run(call))
          .hasMessageContaining("late")
          .hasFieldOrPropertyWithValue("mayHaveTakenEffect", true);
      assertThatThrownBy(() -> store.statements().together(List.of(call), true))
          .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
    }

    assertThat(row("SELECT count(*), count(a.pid) FROM t LEFT JOIN pg_stat_activity a USING (pid)"))
        .containsExactly(2L, 2L);
  }

  @Test
  void workersTakeEachJobOnce() throws Exception {
    setUp("CREATE TABLE jobs AS SELECT generate_series(1, 100) AS id");
    Bound take =
        bound(
            "DELETE FROM jobs WHERE id = (SELECT id FROM jobs LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id");
    Queue<Object> taken = new ConcurrentLinkedQueue<>();

    assertThat(
            inParallel(
                4,
                worker -> {
                  for (int i = 0; i < 25; i++) {
                    taken.add(store.statements().run(take).values().get(0).get(0));
                  }
                }))
        .isEmpty();
    assertThat(taken).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void deadlockFailsOneTransactionAndKeepsTheConnections() throws Exception {
    setUp("CREATE TABLE t AS SELECT generate_series(0, 1) AS id, 0 AS n");
    Phaser both = new Phaser(2);
    String raise = "UPDATE t SET n = n + 1 WHERE id = :id RETURNING pg_backend_pid()";
    Queue<String> backends = new ConcurrentLinkedQueue<>();

    List<StoreException> errors =
        inParallel(
            2,
            worker ->
                store
                    .statements()
                    .transaction(
                        true,
                        runner -> {
                          backends.add(
                              runner.run(bound(raise, worker)).values().get(0).get(0).toString());
                          both.arriveAndAwaitAdvance();
                          return runner.run(bound(raise, 1 - worker));
                        }));

    assertThat(errors)
        .extracting(StoreException::errorClass, StoreException::mayHaveTakenEffect)
        .containsExactly(tuple("deadlock", false));
    assertThat(row("SELECT sum(n) FROM t")).containsExactly(2L);
    assertThat(server.ask("SELECT pid FROM pg_stat_activity WHERE state = 'idle'"))
        .containsAll(backends);
  }

  @Test
  void batchesThatRaiseTheSameRowsInOtherOrdersAllCountAndAreAnalysed() throws Exception {
    setUp("CREATE TABLE t (id int PRIMARY KEY, n int)");
    String raise = "INSERT INTO t VALUES (:id, 1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1";

    assertThat(
            inParallel(
                4,
                worker ->
                    store
                        .statements()
                        .load(
                            LongStream.range(0, 100)
                                .mapToObj(i -> bound(raise, (i + 25 * worker) % 100))
                                .toList())))
        .isEmpty();
    store.settle();

    assertThat(row("SELECT min(n), max(n), count(*) FROM t")).containsExactly(4L, 4L, 100L);
    assertThat(row("SELECT reltuples FROM pg_class WHERE oid = 't'::regclass"))
        .containsExactly(100.0);
  }

  @Test
  void brokenConnectionIsFailedBeforeTheCommitAndUnknownInIt() throws Exception {
    setUp(
        """
        CREATE TABLE t (n int);
        CREATE FUNCTION leave() RETURNS trigger LANGUAGE plpgsql AS $$
          BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN NULL; END $$;
        CREATE CONSTRAINT TRIGGER late AFTER INSERT ON t INITIALLY DEFERRED
          FOR EACH ROW EXECUTE FUNCTION leave();
        """);
    Bound leave = bound("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)");
    Bound insert = bound("INSERT INTO t VALUES (1)");

    assertThatThrownBy(() -> store.statements().transaction(true, runner -> runner.run(leave)))
        .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
    assertThatThrownBy(() -> store.statements().transaction(true, runner -> runner.run(insert)))
        .hasFieldOrPropertyWithValue("mayHaveTakenEffect", true);
    assertThatThrownBy(() -> store.statements().together(List.of(insert, insert), true))
        .hasFieldOrPropertyWithValue("mayHaveTakenEffect", true);
    assertThat(row("SELECT count(*) FROM t")).containsExactly(0L);
  }

  @Test
  void statementThatTimedOutIsUnknownAndEndsOnTheServer() throws Exception {
    Layout layout = new Layout(List.of("field0"), Set.of(), false, Scope.EXISTING);
    try (Store hasty =
        Server.open(
            Server.HOSTED
                .at(server.url(), null, null)
                .withClient(Map.of("loginTimeout", "30", "connectTimeout", "30")),
            NAMESPACE,
            layout,
            Duration.ofSeconds(1))) {
      assertThatThrownBy(() -> hasty.statements().run(bound("SELECT pg_sleep(600)")))
          .hasFieldOrPropertyWithValue("errorClass", "timeout")
          .hasFieldOrPropertyWithValue("mayHaveTakenEffect", true);
    }

    Server.eventually(
        "it has ended",
        () -> !server.ask("SELECT wait_event FROM pg_stat_activity").contains("PgSleep"));
  }

  @Test
  void serversStatementTimeoutDoesNotEndTheVacuum() throws Exception {
    // The analysis works out the index's values, and so outlasts any time-out that is in force.
    setUp(
        """
        CREATE FUNCTION outlast(n int) RETURNS int IMMUTABLE LANGUAGE sql AS $$
          SELECT n FROM pg_sleep_for(2 * current_setting('statement_timeout')::interval) $$;
        CREATE TABLE t AS SELECT 1 AS n;
        CREATE INDEX ON t (outlast(n));
        """);
    Map<String, String> limit = Map.of("options", "-c statement_timeout=10s");
    StoreSettings limited = Server.HOSTED.at(server.url(), null, null).withClient(limit);
    try (Store settled = Server.open(limited, NAMESPACE, Server.LAYOUT, Server.PATIENT)) {
      settled.settle();
    }

    assertThat(row("SELECT count(*) FROM pg_stats WHERE schemaname = current_schema"))
        .containsExactly(2L);
  }

  @Test
  void strongestReadIsRefusedOnAStandbyAndAnsweredOnceThatIsPromoted() throws Exception {
    Bound read = bound("SELECT 1");
    Files.createFile(
        server.nodes().deployment().nodes().get(0).folder().resolve("data/standby.signal"));
    server.nodes().restart();
    try {
      assertThatThrownBy(() -> store.statements().runStrongest(read))
          .hasFieldOrPropertyWithValue("errorClass", "read-only");
      // This leaves a session in the pool that began on the standby.
      store.statements().run(read);
    } finally {
      server.execute("SELECT pg_promote()");
    }

    assertThat(store.statements().runStrongest(read).values()).containsExactly(List.of(1L));
  }

  @Test
  void driverSendsAStalePreparedStatementAgainAndTheProfileSaysSo() throws Exception {
    setUp("CREATE TABLE t AS SELECT 1 AS n");
    for (int use = 0; use < 8; use++) {
      row("SELECT * FROM t");
    }
    server.execute("ALTER TABLE " + NAMESPACE + ".t ADD m int DEFAULT 2");

    assertThat(row("SELECT * FROM t")).containsExactly(1L, 2L);
    assertThat(Server.settings(store.describe()).get("client retries")).contains("stale");
  }

  @Test
  void ownSchemaHidesTheUsersTablesAndIsListedUntilRemoved() throws Exception {
    assertThatThrownBy(() -> row("DELETE FROM theirs"))
        .hasMessageContaining("\"theirs\" does not exist");
    server.execute("DROP TABLE public." + NAMESPACE);

    assertThat(store.namespaces()).containsExactly(NAMESPACE);
    store.remove();
    assertThat(server.ask("SELECT nspname FROM pg_namespace")).doesNotContain(NAMESPACE);
  }

  @Test
  void serverRefusesAHiddenWriteToExistingData() throws Exception {
    store.remove();
    try (Store existing = open(Scope.EXISTING_READ_ONLY, Durability.SYNC)) {
      existing.describe();
      existing.usage();
      existing.statements().check(bound("SELECT n FROM theirs"));

      assertThatThrownBy(() -> existing.statements().run(bound("SELECT raise()")))
          .hasFieldOrPropertyWithValue("errorClass", "read-only");
      assertThat(existing.statements().run(bound("SELECT n FROM theirs")).values())
          .containsExactly(List.of(1L));
      assertThat(existing.namespaces()).isEmpty();
    }
  }

  @Test
  void tablesAreUnloggedWithoutDurabilityAndTheProfileSaysSo() throws Exception {
    assertThat(store.describe().durability()).isEqualTo(Durability.SYNC);
    try (Store lax = open(Scope.OWN, Durability.NONE)) {
      lax.statements().setUp(bound("create table t (n int)").statement());
    }

    assertThat(store.describe().durability()).isEqualTo(Durability.NONE);
  }

  private interface Job {
    void run(long worker) throws StoreException;
  }

  /** Returns the errors. */
  private static List<StoreException> inParallel(int workers, Job job) {
    List<CompletableFuture<StoreException>> jobs = new ArrayList<>();
    for (long i = 0; i < workers; i++) {
      long worker = i;
      jobs.add(
          CompletableFuture.supplyAsync(
              () -> catchThrowableOfType(StoreException.class, () -> job.run(worker)),
              task -> new Thread(task).start()));
    }
    return jobs.stream().map(CompletableFuture::join).filter(Objects::nonNull).toList();
  }

  private void setUp(String script) throws StoreException {
    for (Statement statement : Limits.LANGUAGE.read(script)) {
      store.statements().setUp(statement);
    }
  }

  private List<Object> row(String text, Object... values) throws StoreException {
    return store.statements().run(bound(text, values)).values().get(0);
  }

  private static Bound bound(String text, Object... values) {
    return new Bound(Limits.LANGUAGE.read(text).get(0), Arrays.asList(values));
  }
}
