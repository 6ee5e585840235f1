package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Requests;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private static final int MOST_TOMBSTONES = 50;
  private static final Layout PLAIN = new Layout(List.of("a", "b"), Set.of());
  private static final Layout FULL = new Layout(List.of("a", "b"), EnumSet.allOf(Operation.class));

  private final Requests requests = new Requests(PLAIN);
  private final Request insert = requests.insert("user1", "a", "b");
  private Path folder;
  private SecuredNode node;
  private String namespace;

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  /** Not started in takeFolder, so that a missing server skips each test by name. */
  @BeforeEach
  void startNode() throws Exception {
    if (node == null) {
      startWithAccount();
    }
    namespace = node.nextNamespace();
  }

  private void startWithAccount() throws Exception {
    Map<String, String> server = new HashMap<>(SecuredNode.PATIENT);
    server.put("tombstone_warn_threshold", "10");
    server.put("tombstone_failure_threshold", Integer.toString(MOST_TOMBSTONES));
    server.put("sstable.selected_format", "big");
    node = new SecuredNode(folder, StoreSettings.of("cassandra").withServer(server));
    node.run(
        "CREATE KEYSPACE theirs WITH replication ="
            + " {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node.run("CREATE ROLE bench WITH LOGIN = true AND PASSWORD = '" + SecuredNode.PASSWORD + "'");
    node.run("GRANT CREATE ON KEYSPACE theirs TO bench");
  }

  @AfterEach
  void closeStores() {
    if (node != null) {
      node.closeStores();
    }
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

  @Nested
  class OwnStatements extends CassandraStatementsContract {
    @Override
    SecuredNode node() {
      return node;
    }
  }

  @Test
  void eachRequestIsOneReadOrWriteByTheServersOwnCount() throws Exception {
    Store store = node.created(node.admin(""), PLAIN);
    store.insert(insert);
    store.upsert(insert);
    store.update(requests.update("user1", 1, "c"));
    Answer.to(requests.read("user1"), store);
    Answer.to(requests.read("user1", 0), store);
    store.delete(requests.delete("user1"));
    assertThat(statistic("local_write_latency").getLong("count")).isEqualTo(4);
    assertThat(statistic("local_read_latency").getLong("count")).isEqualTo(2);
    assertThat(node.tables(namespace)).containsExactly(namespace);
  }

  @Test
  void settlingFlushesTheLoadAndDroppingLeavesNoSnapshot() throws Exception {
    Store store = node.created(node.admin(""), PLAIN);
    store.load(inserts(500));
    assertThat(statistic("disk_usage").getLong("mebibytes")).isZero();
    store.settle();
    assertThat(statistic("disk_usage").getLong("mebibytes")).isPositive();
    String period = "SELECT memtable_flush_period_in_ms FROM system_schema.tables";
    assertThat(node.run(period + " WHERE keyspace_name = '" + namespace + "'"))
        .map(row -> row.getInt(0))
        .containsExactly(0);
    store.remove();
    assertThat(node.tables(namespace)).isEmpty();
    assertThat(node.run("SELECT * FROM system_views.snapshots")).isEmpty();
  }

  @Test
  void accountThatMayOnlyCreateTablesRunsAndLeavesForeignDataAlone() throws Exception {
    List<String> foreign = List.of(namespace + "0", namespace + "__backup", "x" + namespace);
    for (String table : foreign) {
      node.run("CREATE TABLE theirs." + table + " (id int PRIMARY KEY)");
      node.run("INSERT INTO theirs." + table + " (id) VALUES (1)");
    }
    Store store = node.created(node.bench("/theirs"), FULL);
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
    assertThat(profile.toString()).doesNotContain(SecuredNode.PASSWORD);

    store.remove();
    store.remove();
    assertThat(node.tables("theirs")).containsExactlyInAnyOrderElementsOf(foreign);
    for (String table : foreign) {
      assertThat(node.run("SELECT * FROM theirs." + table)).hasSize(1);
    }
  }

  @Test
  void profileShowsWhatTheServerAndTheDriverUse() throws Exception {
    StoreSettings settings =
        node.admin("?datacenter=datacenter1")
            .withReplication(new Replication(null, 1, 1, Replication.Acknowledge.ONE, null, null))
            .withServer(Map.of("tombstone_failure_threshold", "not read from here"))
            .withClient(Map.of("basic.request.page-size", "7"));
    Store store = node.created(settings, PLAIN);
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
    Store store = node.created(node.admin(""), FULL);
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
    Store store = node.created(node.admin("/wide"), FULL);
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
    Store store = node.created(node.admin(""), FULL);
    node.run("DROP TABLE %1$s.%1$s".formatted(namespace));
    StoreException error = catchThrowableOfType(StoreException.class, () -> store.insert(insert));
    assertThat(error.errorClass()).isEqualTo("refused");
    assertThat(error.mayHaveTakenEffect()).isTrue();
  }

  @Test
  void frozenNodeHoldsMoreRequestsThanTheDriversDefaultAndAnswersThemAll() throws Exception {
    Store store = node.created(node.admin(""), FULL);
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
    Store patient = node.created(node.admin(""), FULL);
    Store store = node.open(node.admin(""), FULL, Duration.ofSeconds(2));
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
    Store store = node.created(node.admin(""), PLAIN);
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
        StoreSettings.of("cassandra").at(node.url(""), "bench", "not-" + SecuredNode.PASSWORD);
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
      Store store = node.open(StoreSettings.of("cassandra").at(url, null, null), PLAIN);
      assertThat(store.readNote()).isEmpty();
    }
  }

  @Test
  void whatTheServerLacksIsNamed() {
    assertRefused(node.admin("/missing"), "refused", "no keyspace \"missing\"");
    assertRefused(node.admin("?datacenter=mars"), "connect", "it has datacenter1");
    assertRefused(
        node.admin("").withReplication(new Replication(null, 1, 3, null, null, null)),
        "refused",
        "room for 1");
  }

  @Test
  void missingRightToCreateIsNamed() {
    node.run(
        "CREATE KEYSPACE closed WITH replication ="
            + " {'class': 'SimpleStrategy', 'replication_factor': 1}");
    assertRefused(node.bench("/closed"), "denied", "no CREATE permission");
    assertRefused(node.bench(""), "denied", "name a keyspace in the url");
  }

  @Test
  void tlsChecksTheCertificateAndTheNameUnlessToldNotTo() throws Exception {
    Tls trusted = new Tls(node.certificates.certificate().toString(), true);
    String named = "cassandra://localhost:" + node.port;
    StoreSettings byName = node.admin("").at(named, SecuredNode.ADMIN, SecuredNode.ADMIN);
    assertThat(node.created(byName.withTls(trusted), PLAIN).describe().settings())
        .contains(new Profile.Setting("client TLS", "verified"));
    assertRefused(node.admin("?tls=true"), "tls", "certification path");
    assertRefused(node.admin("").withTls(trusted), "tls", "No subject alternative names matching");
    assertThat(
            node.created(node.admin("").withTls(new Tls(null, false)), PLAIN).describe().settings())
        .contains(new Profile.Setting("client TLS", "not verified"));
  }

  private void assertRefused(StoreSettings settings, String errorClass, String cause) {
    StoreException error =
        catchThrowableOfType(StoreException.class, () -> node.created(settings, PLAIN));
    assertThat(error.getMessage())
        .contains(cause)
        .doesNotContain(SecuredNode.PASSWORD)
        .hasLineCount(1);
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
}
