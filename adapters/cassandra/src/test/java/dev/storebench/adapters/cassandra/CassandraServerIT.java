package dev.storebench.adapters.cassandra;

import static dev.storebench.adapters.cassandra.Script.bound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Requests;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to Cassandra, on one real node. Each test has a namespace of its own. */
@Timeout(600)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CassandraServerIT {
  private static final Duration PATIENT = Duration.ofSeconds(60);
  private static final String PASSWORD = "s3cret/p@ss";
  private static final int MOST_TOMBSTONES = 50;
  private static final Layout PLAIN = new Layout(List.of("a", "b"), Set.of());
  private static final Layout FULL = new Layout(List.of("a", "b"), EnumSet.allOf(Operation.class));

  private static final String SHOP =
      """
      CREATE TABLE carts (id int PRIMARY KEY, owner text, items set<text>, steps list<int>);
      CREATE TABLE totals (id int PRIMARY KEY, n counter);
      """;
  private static final String ADD = "UPDATE carts SET items = items + {:item} WHERE id = :cart";
  private static final String COUNT = "UPDATE totals SET n = n + :n WHERE id = :id";
  private static final String ITEMS = "SELECT items FROM carts WHERE id = :id";

  private final Requests requests = new Requests(PLAIN);
  private final Request insert = requests.insert("user1", "a", "b");
  private final List<Store> opened = new ArrayList<>();
  private Path folder;
  private SecuredNode node;
  private int namespaces;
  private String namespace;

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  /** Not started in takeFolder, so that a missing server skips each test by name. */
  @BeforeEach
  void startNode() throws Exception {
    namespace = "storebench_" + ++namespaces;
    if (node != null) {
      return;
    }
    Map<String, String> server = new HashMap<>(SecuredNode.PATIENT);
    server.put("tombstone_warn_threshold", "10");
    server.put("tombstone_failure_threshold", Integer.toString(MOST_TOMBSTONES));
    server.put("sstable.selected_format", "big");
    node = new SecuredNode(folder, StoreSettings.of("cassandra").withServer(server));
    node.run(
        "CREATE KEYSPACE theirs WITH replication ="
            + " {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node.run("CREATE ROLE bench WITH LOGIN = true AND PASSWORD = '" + PASSWORD + "'");
    node.run("GRANT CREATE ON KEYSPACE theirs TO bench");
  }

  @AfterEach
  void closeStores() {
    opened.forEach(Store::close);
    opened.clear();
  }

  @AfterAll
  void stopNode() {
    if (node != null) {
      node.close();
    }
  }

  @Nested
  class Ycsb extends YcsbCassandraContract {
    @Override
    SecuredNode node() {
      return node;
    }
  }

  @Test
  void eachRequestIsOneReadOrWriteByTheServersOwnCount() throws Exception {
    Store store = created(admin(""), PLAIN);
    store.insert(insert);
    store.upsert(insert);
    store.update(requests.update("user1", 1, "c"));
    Answer.to(requests.read("user1"), store);
    Answer.to(requests.read("user1", 0), store);
    store.delete(requests.delete("user1"));
    assertThat(statistic("local_write_latency").getLong("count")).isEqualTo(4);
    assertThat(statistic("local_read_latency").getLong("count")).isEqualTo(2);
    assertThat(tables(namespace)).containsExactly(namespace);
  }

  @Test
  void settlingFlushesTheLoadAndDroppingLeavesNoSnapshot() throws Exception {
    Store store = created(admin(""), PLAIN);
    store.load(inserts(500));
    assertThat(statistic("disk_usage").getLong("mebibytes")).isZero();
    store.settle();
    assertThat(statistic("disk_usage").getLong("mebibytes")).isPositive();
    String period = "SELECT memtable_flush_period_in_ms FROM system_schema.tables";
    assertThat(node.run(period + " WHERE keyspace_name = '" + namespace + "'"))
        .map(row -> row.getInt(0))
        .containsExactly(0);
    store.remove();
    assertThat(tables(namespace)).isEmpty();
    assertThat(node.run("SELECT * FROM system_views.snapshots")).isEmpty();
  }

  @Test
  void accountThatMayOnlyCreateTablesRunsAndLeavesForeignDataAlone() throws Exception {
    List<String> foreign = List.of(namespace + "0", namespace + "__backup", "x" + namespace);
    for (String table : foreign) {
      node.run("CREATE TABLE theirs." + table + " (id int PRIMARY KEY)");
      node.run("INSERT INTO theirs." + table + " (id) VALUES (1)");
    }
    Store store = created(bench("/theirs"), FULL);
    store.load(List.of(insert));
    store.settle();
    store.writeNote("loaded");
    store.increment(requests.increment("user1", 2));
    assertThat(Answer.to(requests.scan("user", 5), store)).hasSize(1);
    assertThat(store.namespaces()).containsExactlyInAnyOrder(namespace, namespace + "0");
    Profile profile = store.describe();
    assertThat(profile.durability()).isNull();
    assertThat(profile.copies()).isEqualTo(1);
    assertThat(profile.settings()).contains(new Profile.Setting("commitlog_sync", null));
    assertThat(profile.toString()).doesNotContain(PASSWORD);

    store.remove();
    store.remove();
    assertThat(tables("theirs")).containsExactlyInAnyOrderElementsOf(foreign);
    for (String table : foreign) {
      assertThat(node.run("SELECT * FROM theirs." + table)).hasSize(1);
    }
  }

  @Test
  void profileShowsWhatTheServerAndTheDriverUse() throws Exception {
    StoreSettings settings =
        admin("?datacenter=datacenter1")
            .withReplication(new Replication(null, 1, 1, Replication.Acknowledge.ONE, null, null))
            .withServer(Map.of("tombstone_failure_threshold", "not read from here"))
            .withClient(Map.of("basic.request.page-size", "7"));
    Store store = created(settings, PLAIN);
    assertThat(store.describe().settings())
        .contains(
            new Profile.Setting("commitlog_sync", "batch"),
            new Profile.Setting("sstable.selected_format", "big"),
            new Profile.Setting("tombstone_failure_threshold", Integer.toString(MOST_TOMBSTONES)),
            new Profile.Setting("replication", "{class=NetworkTopologyStrategy, datacenter1=1}"),
            new Profile.Setting("nodes connected", "1 of 1 in datacenter1"),
            new Profile.Setting("client write consistency", "LOCAL_ONE"),
            new Profile.Setting("client read consistency", "LOCAL_QUORUM"),
            new Profile.Setting("client basic.request.page-size", "7"),
            new Profile.Setting("client TLS", "off"));
  }

  @Test
  void scanCrossesDeletedKeysAndKeysWithoutRecords() throws Exception {
    Store store = created(admin(""), FULL);
    List<Request> all = inserts(4 * MOST_TOMBSTONES);
    store.load(all);
    for (Request each : all.subList(0, all.size() - 5)) {
      store.delete(requests.delete(each.key().toString()));
    }
    node.run("DELETE FROM %1$s.%1$s WHERE \"record-key\" = 'user100196'".formatted(namespace));
    // A tombstone counts until the second of its making has passed.
    Thread.sleep(2100);
    assertThat(Answer.to(requests.scan("user", 3), store))
        .extracting(Answer.Found::key)
        .containsExactly("user100195", "user100197", "user100198");
  }

  @Test
  void tooFewReplicasFailAWriteForSure() throws Exception {
    node.run(
        "CREATE KEYSPACE wide WITH replication ="
            + " {'class': 'SimpleStrategy', 'replication_factor': 3}");
    Store store = created(admin("/wide"), FULL);
    for (ThrowingCallable write :
        List.<ThrowingCallable>of(
            () -> store.insert(insert),
            () -> store.delete(insert),
            () -> store.increment(requests.increment("user1", 1)))) {
      StoreException error = catchThrowableOfType(StoreException.class, write);
      assertThat(error.errorClass()).isEqualTo("unavailable");
      assertThat(error.mayHaveTakenEffect()).isFalse();
    }
  }

  @Test
  void writeThatReachesOnlyTheIndexIsUnknown() throws Exception {
    Store store = created(admin(""), FULL);
    node.run("DROP TABLE %1$s.%1$s".formatted(namespace));
    StoreException error = catchThrowableOfType(StoreException.class, () -> store.insert(insert));
    assertThat(error.errorClass()).isEqualTo("refused");
    assertThat(error.mayHaveTakenEffect()).isTrue();
  }

  @Test
  void frozenNodeHoldsMoreRequestsThanTheDriversDefaultAndAnswersThemAll() throws Exception {
    Store store = created(admin(""), FULL);
    store.load(inserts(1));
    int callers = 1100;
    ExecutorService threads = Executors.newFixedThreadPool(callers);
    List<Future<Integer>> answers = new ArrayList<>();
    node.nodes.signal("STOP");
    try {
      for (int i = 0; i < callers; i++) {
        answers.add(threads.submit(() -> Answer.to(requests.read("user100000"), store).size()));
      }
      Thread.sleep(2000);
    } finally {
      node.nodes.signal("CONT");
      threads.shutdown();
    }
    for (Future<Integer> answer : answers) {
      assertThat(answer.get()).isEqualTo(1);
    }
  }

  @Test
  void incrementThatTimesOutIsUnknownAndCountsOnce() throws Exception {
    Store patient = created(admin(""), FULL);
    Store store = open(admin(""), FULL, Duration.ofSeconds(2));
    store.create();
    node.nodes.signal("STOP");
    StoreException error;
    try {
      error =
          catchThrowableOfType(
              StoreException.class, () -> store.increment(requests.increment("user1", 5)));
    } finally {
      node.nodes.signal("CONT");
    }
    assertThat(error.errorClass()).isEqualTo("timeout");
    assertThat(error.mayHaveTakenEffect()).isTrue();
    untilServed(() -> store.insert(insert));
    while (patient.total(requests.total("user1")) == 0) {
      Thread.sleep(50);
    }
    assertThat(patient.total(requests.total("user1"))).isEqualTo(5);
  }

  @Test
  void killedNodeKeepsSyncedWritesAndTheSameStoreWorksAgain() throws Exception {
    Store store = created(admin(""), PLAIN);
    store.insert(insert);
    node.nodes.kill();
    StoreException error;
    try {
      do {
        error =
            catchThrowableOfType(StoreException.class, () -> store.delete(requests.delete("x")));
      } while (error.mayHaveTakenEffect());
    } finally {
      node.nodes.restart();
    }
    assertThat(error.errorClass()).isEqualTo("connect");
    untilServed(() -> Answer.to(requests.read("user1"), store));
    assertThat(Answer.to(requests.read("user1"), store)).hasSize(1);
    assertThat(store.describe().settings())
        .contains(
            new Profile.Setting(
                "client advanced.reconnection-policy.class", "ConstantReconnectionPolicy"));
    untilServed(() -> node.run("SELECT key FROM system.local"));
  }

  @Test
  void wrongOrMissingLoginIsNamed() {
    StoreSettings wrong =
        StoreSettings.of("cassandra").at(node.url(""), "bench", "not-" + PASSWORD);
    assertRefused(wrong, "auth", "password are incorrect");
    assertRefused(wrong.at(node.url(""), null, null), "auth", "needs a user and a password");
  }

  @Test
  void loginMayStandInTheUrlBesideAHostThatIsDown() throws Exception {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress("127.0.0.1", 0));
      String url =
          "cassandra://bench:s3cret%%2Fp%%40ss@127.0.0.1:%d,127.0.0.1:%d/theirs"
              .formatted(deaf.getLocalPort(), node.port);
      Store store = open(StoreSettings.of("cassandra").at(url, null, null), PLAIN, PATIENT);
      assertThat(store.readNote()).isEmpty();
    }
  }

  @Test
  void whatTheServerLacksIsNamed() {
    assertRefused(admin("/missing"), "refused", "no keyspace \"missing\"");
    assertRefused(admin("?datacenter=mars"), "connect", "it has datacenter1");
    assertRefused(
        admin("").withReplication(new Replication(null, 1, 3, null, null, null)),
        "refused",
        "room for 1");
  }

  @Test
  void missingRightToCreateIsNamed() {
    node.run(
        "CREATE KEYSPACE closed WITH replication ="
            + " {'class': 'SimpleStrategy', 'replication_factor': 1}");
    assertRefused(bench("/closed"), "denied", "no CREATE permission");
    assertRefused(bench(""), "denied", "name a keyspace in the url");
  }

  @Test
  void tlsChecksTheCertificateAndTheNameUnlessToldNotTo() throws Exception {
    Tls trusted = new Tls(node.certificates.certificate().toString(), true);
    String named = "cassandra://localhost:" + node.port;
    StoreSettings byName = admin("").at(named, SecuredNode.ADMIN, SecuredNode.ADMIN);
    assertThat(created(byName.withTls(trusted), PLAIN).describe().settings())
        .contains(new Profile.Setting("client TLS", "verified"));
    assertRefused(admin("?tls=true"), "tls", "certification path");
    assertRefused(admin("").withTls(trusted), "tls", "No subject alternative names matching");
    assertThat(created(admin("").withTls(new Tls(null, false)), PLAIN).describe().settings())
        .contains(new Profile.Setting("client TLS", "not verified"));
  }

  @Test
  void statementsBindEveryTypeAndTakeBackWhatTheyGave() throws Exception {
    Script script =
        own(admin(""))
            .setUp(
                """
                CREATE TYPE place (city text, zip int);
                CREATE TABLE kinds (k smallint PRIMARY KEY, whole varint, price decimal, ratio float,
                  at timestamp, day date, clock time, span duration, ip inet, id uuid, raw blob,
                  pair tuple<int, text>, stock map<int, frozen<place>>, near vector<float, 2>)
                """);
    String columns = "k, whole, price, ratio, at, day, clock, span, ip, id, raw, pair, stock, near";
    String write =
        "INSERT INTO kinds (%s) VALUES (%s)".formatted(columns, columns.replaceAll("\\w+", ":$0"));
    Instant day = Instant.parse("2025-01-31T00:00:00Z");
    List<Object> values =
        List.of(
            1L,
            5L,
            19.99,
            0.1,
            day.plusMillis(1),
            day,
            "08:30:00",
            "1h30m",
            "10.0.0.1",
            new UUID(1, 2),
            new byte[] {1, 2},
            List.of(1L, "one"),
            Map.of("7", Map.of("city", "Oslo", "zip", 150L)),
            List.of(0.5, 2.0));
    script.run(write, values.toArray());
    Rows rows = script.run("SELECT " + columns + " FROM kinds");
    assertThat(String.join(", ", rows.columns())).isEqualTo(columns);
    assertThat(rows.values().get(0)).containsExactlyElementsOf(values);

    script.run(
        "UPDATE kinds USING TIMESTAMP :at SET ratio = 1, stock = {8: {city: :city, zip: 1}} WHERE k = 2",
        day,
        "Rome");
    Row stored =
        node.run("SELECT writetime(ratio), toJson(stock) FROM " + namespace + ".kinds WHERE k = 2")
            .get(0);
    assertThat(stored.getLong(0)).isEqualTo(1_738_281_600_000_000L);
    assertThat(stored.getString(1)).isEqualTo("{\"8\": {\"city\": \"Rome\", \"zip\": 1}}");
  }

  @Test
  void statementsPageConditionAndBatch() throws Exception {
    Script script = own(admin("").withClient(Map.of("basic.request.page-size", "2"))).setUp(SHOP);
    Statements statements = script.store().statements();
    statements.check(bound(ADD, null, 1L));
    statements.together(
        List.of(bound(ADD, "b", 1L), bound(ADD, "a", 1L), bound(ADD, "c", 2L)), true);
    statements.together(List.of(bound(COUNT, 2L, 1L), bound(COUNT, 3L, 1L)), true);
    assertThat(statements.together(List.of(bound(ADD, "d", 3L), bound(ITEMS, 1L)), false))
        .containsExactly(
            Rows.NONE, new Rows(List.of("items"), List.of(List.of(List.of("a", "b")))));
    script.run(
        "BEGIN BATCH " + ADD + "; DELETE FROM carts WHERE id = :gone; APPLY BATCH", "e", 4L, 2L);
    assertThat(script.column("SELECT id FROM carts")).containsExactlyInAnyOrder(1L, 3L, 4L);
    assertThat(
            script.column(
                "SELECT id FROM carts WHERE id IN :ids LIMIT :n", List.of(1L, 3L, 4L), 2L))
        .containsExactly(1L, 3L);
    assertThat(statements.runStrongest(bound("SELECT n FROM totals")).values())
        .containsExactly(List.of(5L));
    assertThat(script.run(ITEMS, 9L)).isEqualTo(new Rows(List.of("items"), List.of()));

    String claim = "UPDATE carts SET owner = :who WHERE id = 1 IF owner = null";
    assertThat(
            statements
                .together(List.of(bound(claim, "ann"), bound(ADD, "f", 1L)), true)
                .get(0)
                .values())
        .containsExactly(List.of(true));
    assertThat(script.run(claim, "bob"))
        .isEqualTo(new Rows(List.of("[applied]", "owner"), List.of(List.of(false, "ann"))));
  }

  @Test
  void statementThatCannotWorkIsRefusedAndAPartialWriteIsUnknown() throws Exception {
    Script script = own(admin("")).setUp(SHOP);
    Statements statements = script.store().statements();
    Bound add = bound(ADD, "a", 1L);
    Bound bad = bound("SELECT id FROM carts LIMIT :n", 0L);
    assertFailed(() -> statements.check(bound("SELECT colour FROM carts")), "colour");
    assertFailed(() -> statements.check(bad), "LIMIT must be strictly positive");
    assertFailed(
        () -> statements.check(bound(ADD, "a", 1L << 40)), ":cart: 1099511627776 does not fit int");
    assertFailed(() -> script.setUp("CREATE TABLE theirs.t (k int PRIMARY KEY)"), "outside");
    assertFailed(
        () -> statements.together(List.of(add, bound(COUNT, 1L, 1L)), true),
        "without a transaction");
    assertFailed(
        () -> statements.together(List.of(add, bound(ITEMS, 1L)), true), "SELECT before or after");
    assertFailed(() -> statements.together(List.of(bound(ITEMS, 1L), bad), false), "LIMIT");
    statements.check(add);
    assertThat(script.column(ITEMS, 1L)).isEmpty();

    StoreException error =
        catchThrowableOfType(
            StoreException.class, () -> statements.together(List.of(bad, add), false));
    assertThat(error.mayHaveTakenEffect()).isTrue();
    assertThat(script.column(ITEMS, 1L)).containsExactly(List.of("a"));
  }

  @Test
  void statementsLoadInOrderForEachKeyAndAreSettled() throws Exception {
    Script script =
        own(admin(""))
            .setUp(SHOP + "ALTER TABLE totals WITH memtable_flush_period_in_ms = 3600000");
    List<Bound> plain = new ArrayList<>();
    List<Bound> appends = new ArrayList<>();
    for (long step = 99; step >= 0; step--) {
      plain.add(bound("INSERT INTO carts (id, owner) VALUES (0, :owner)", "owner" + step));
      plain.add(bound(COUNT, step, 0L));
      appends.add(
          bound("UPDATE carts SET steps = steps + [:step] WHERE id = :id", step, step % 10));
    }
    script.store().statements().load(plain);
    script.store().statements().load(appends);
    assertThat(script.run("SELECT owner, steps FROM carts WHERE id = 0").values())
        .containsExactly(
            List.of("owner0", List.of(90L, 80L, 70L, 60L, 50L, 40L, 30L, 20L, 10L, 0L)));
    assertThat(script.column("SELECT n FROM totals")).containsExactly(4950L);

    script.store().settle();
    String ours =
        " WHERE keyspace_name = '" + namespace + "' AND table_name IN ('carts', 'totals')";
    assertThat(node.run("SELECT mebibytes FROM system_views.disk_usage" + ours))
        .map(row -> row.getLong(0))
        .containsExactly(1L, 1L);
    assertThat(node.run("SELECT memtable_flush_period_in_ms FROM system_schema.tables" + ours))
        .map(row -> row.getInt(0))
        .containsExactly(0, 3_600_000);
    assertThat(script.store().usage().toString()).contains("too coarse");
    assertThat(script.store().describe().settings())
        .contains(
            new Profile.Setting("client advanced.retry-policy.class", NoRetries.class.getName()));
  }

  @Test
  void statementsStayOutOfTheUrlsKeyspaceUnlessTheDataIsExisting() throws Exception {
    node.run(
        "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node.run("CREATE TABLE shop.carts (id int PRIMARY KEY, items set<text>)");
    own(admin("/shop")).setUp(SHOP).run(ADD, "ours", 1L);
    new Script(open(admin("/shop"), scoped(Scope.EXISTING), PATIENT)).run(ADD, "theirs", 1L);
    Script reader = new Script(open(admin("/shop"), scoped(Scope.EXISTING_READ_ONLY), PATIENT));
    assertFailed(() -> reader.run(ADD, "never", 1L), "read-only");
    assertThat(reader.column(ITEMS, 1L)).containsExactly(List.of("theirs"));
    assertThat(reader.store().describe().copies()).isEqualTo(1);

    Store cleaner = open(admin("/shop"), PLAIN, PATIENT);
    assertThat(cleaner.namespaces()).containsExactly(namespace);
    assertThat(keyspaces()).anyMatch(name -> name.startsWith(namespace + "__"));
    cleaner.remove();
    assertThat(keyspaces()).noneMatch(name -> name.startsWith(namespace + "__"));
    assertThat(tables("shop")).containsExactly("carts");

    Store confined = open(bench("/theirs"), scoped(Scope.OWN), PATIENT);
    assertFailed(confined::create, "CREATE ON ALL KEYSPACES");
    confined.remove();
  }

  private static void assertFailed(ThrowingCallable call, String cause) {
    StoreException error = catchThrowableOfType(StoreException.class, call);
    assertThat(error).hasMessageContaining(cause);
    assertThat(error.mayHaveTakenEffect()).isFalse();
  }

  private Script own(StoreSettings settings) throws StoreException {
    return new Script(created(settings, scoped(Scope.OWN)));
  }

  private static Layout scoped(Scope scope) {
    return new Layout(PLAIN.fields(), Set.of(), false, scope);
  }

  private List<String> keyspaces() {
    return node.run("SELECT keyspace_name FROM system_schema.keyspaces").stream()
        .map(row -> row.getString(0))
        .toList();
  }

  private void assertRefused(StoreSettings settings, String errorClass, String cause) {
    StoreException error =
        catchThrowableOfType(StoreException.class, () -> created(settings, PLAIN));
    assertThat(error.getMessage()).contains(cause).doesNotContain(PASSWORD).hasLineCount(1);
    assertThat(error.errorClass()).isEqualTo(errorClass);
    assertThat(error.mayHaveTakenEffect()).isFalse();
  }

  private static void untilServed(ThrowingCallable request) throws InterruptedException {
    while (catchThrowableOfType(Exception.class, request) != null) {
      Thread.sleep(20);
    }
  }

  /** Records whose keys share one partition of the index. */
  private List<Request> inserts(int count) {
    return IntStream.range(100_000, 100_000 + count)
        .mapToObj(number -> requests.insert("user" + number, "a", "b"))
        .toList();
  }

  private Row statistic(String view) {
    return node.run("SELECT * FROM system_views." + view).stream()
        .filter(row -> namespace.equals(row.getString("table_name")))
        .findFirst()
        .orElseThrow();
  }

  private List<String> tables(String keyspace) {
    return node
        .run("SELECT table_name FROM system_schema.tables WHERE keyspace_name = '" + keyspace + "'")
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  private StoreSettings admin(String rest) {
    return StoreSettings.of("cassandra").at(node.url(rest), SecuredNode.ADMIN, SecuredNode.ADMIN);
  }

  private StoreSettings bench(String rest) {
    return StoreSettings.of("cassandra").at(node.url(rest), "bench", PASSWORD);
  }

  private Store created(StoreSettings settings, Layout layout) throws StoreException {
    Store store = open(settings, layout, PATIENT);
    store.create();
    return store;
  }

  private Store open(StoreSettings settings, Layout layout, Duration timeout)
      throws StoreException {
    Target target = new Target(settings, settings.url(), namespace, layout, 1, timeout);
    Store store = new CassandraAdapter().open(target);
    opened.add(store);
    return store;
  }
}
