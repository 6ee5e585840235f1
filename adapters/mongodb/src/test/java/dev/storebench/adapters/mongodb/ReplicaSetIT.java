package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.ServerAddress;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.ClusterContract;
import dev.storebench.adapters.testkit.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.bson.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class ReplicaSetIT extends ClusterContract {
  private static final Replication THREE =
      Replication.of(ReplicaSet.TOPOLOGY).withFailureTimeout(Duration.ofSeconds(3));

  private final Requests requests = Mongod.REQUESTS;
  private final List<Store> stores = new ArrayList<>();

  @Override
  protected Adapter adapter() {
    return new MongoAdapter();
  }

  @Override
  protected StoreSettings settings() {
    return Mongod.HOSTED
        .withReplication(THREE)
        .withServer(Map.of("setParameter.enableTestCommands", "1"));
  }

  @AfterEach
  void leaveInStep() throws Exception {
    stores.forEach(Store::close);
    stores.clear();
    nodes().await("being in step", nodes().deployment()::inStep);
  }

  @Test
  void everyFamilyWorksWithAllCopiesAndLinearizableReads() throws Exception {
    Store store = create("storebench_all", Acknowledge.ALL, ReadFrom.MAJORITY);
    Request expiring = requests.insert("user2", "c", "d");
    expiring.setTtlSeconds(3600);
    store.load(List.of(requests.insert("user1", "a", "b")));
    store.loadItems(List.of(requests.append("sensor", 1, 1, "v")));
    store.create();
    store.upsert(expiring);
    store.append(requests.append("sensor", 2, 2, "w"));
    store.increment(requests.increment("hits", 3));
    store.writeNote("note");

    assertThat(store.update(requests.update("user1", 1, "e"))).isTrue();
    assertThat(Answer.to(requests.scan("user", 9), store)).hasSize(2);
    store.delete(requests.delete("user1"));
    assertThat(Answer.to(requests.read("user1"), store)).isEmpty();
    assertThat(Answer.items(requests.range("sensor", 0, 9, 9), store)).hasSize(2);
    assertThat(store.total(requests.total("hits"))).isEqualTo(3);
    assertThat(store.readNote()).contains("note");
    assertThat(store.describe().copies()).isEqualTo(3);
    store.remove();
    assertThat(store.namespaces()).doesNotContain("storebench_all");
  }

  @Test
  void ycsbWithoutAWriteConcernPromisesWhatTheSetDoesByDefault() throws Exception {
    YcsbBinding.Access access =
        new YcsbMongo().read(Map.of("mongodb.url", nodes().deployment().url() + "&wtimeoutMS=500"));
    Target target =
        new Target(
            access.settings(), access.location(), "unused", requests.layout(), 1, Mongod.PATIENT);
    try (Store store = new YcsbMongo().open(target, "usertable", Map.of())) {
      Profile profile = store.describe();

      assertThat(profile.settings()).contains(new Profile.Setting("client w", "not sent"));
      assertThat(profile.copies()).isEqualTo(2);
      assertThat(access.warnings()).singleElement().asString().startsWith("wtimeoutMS");
      assertThat(profile.durability()).isEqualTo(Durability.SYNC);
    }
  }

  @Test
  void settingsAndTimersAreThoseThatTheServersReport() throws Exception {
    Store store = create("told", Acknowledge.ONE, ReadFrom.PRIMARY);
    Profile profile = store.describe();

    assertThat(profile.durability()).isEqualTo(Durability.SYNC);
    assertThat(profile.promise()).endsWith("a failover can roll it back.");
    assertThat(profile.settings())
        .contains(
            new Profile.Setting("writeConcernMajorityJournalDefault", "true"),
            new Profile.Setting("replication.oplogSizeMB", "1024"),
            new Profile.Setting("storage.oplogMinRetentionHours", "0.25"),
            new Profile.Setting("client retryWrites", "true"),
            new Profile.Setting("client heartbeatFrequencyMS", "2000"));
    assertThat(nodes().deployment().timers())
        .containsExactly(
            new Profile.Setting("electionTimeoutMillis", "3000"),
            new Profile.Setting("heartbeatIntervalMillis", "600"),
            new Profile.Setting("heartbeatTimeoutSecs", "3"));
  }

  @Test
  void requestsOverlapOnlyWhereStuckOnesCouldHoldUpAHealthyMember() throws Exception {
    Replication usual = Replication.of(ReplicaSet.TOPOLOGY);
    Duration second = Duration.ofSeconds(1);
    assertThat(open("spare", usual, second).overlapsRequests()).isFalse();
    assertThat(open("spare", usual, Mongod.PATIENT).overlapsRequests()).isTrue();
    assertThat(open("spare", usual.with(Acknowledge.ONE, ReadFrom.ANY), second).overlapsRequests())
        .isTrue();
  }

  @Test
  void incrementThatIsSentAgainIsAppliedOnce() throws Exception {
    Store store = create("resent", Acknowledge.MAJORITY, ReadFrom.PRIMARY);
    try (Member primary = member(primary())) {
      // The update is applied, and then answered as by a primary that is stepping down.
      failPoint(
          primary,
          "failCommand",
          new Document("times", 1),
          "{failCommands: ['update'], writeConcernError: {code: 189, errmsg: 'stepped down'},"
              + " errorLabels: ['RetryableWriteError']}");
      long before = retried(primary);
      store.increment(requests.increment("hits", 1));
      assertThat(retried(primary) - before).isOne();
    }
    assertThat(store.total(requests.total("hits"))).isOne();
  }

  @Test
  void laggingSecondaryIsReadFromAndHoldsUpSettlingButNotTheStrongestRead() throws Exception {
    Store all = create("lagged", Acknowledge.ALL, ReadFrom.PRIMARY);
    Store any = create("lagged", Acknowledge.MAJORITY, ReadFrom.ANY);
    Store hasty =
        open("lagged", THREE.with(Acknowledge.ALL, ReadFrom.PRIMARY), Duration.ofSeconds(1));
    Request total = requests.total("hits");
    Node primary = primary();
    List<Node> members = nodes().deployment().nodes();
    ExecutorService thread = Executors.newSingleThreadExecutor();
    Future<Boolean> settled;
    all.increment(requests.increment("hits", 1));
    try (Member secondary = member(members.get(members.get(0).equals(primary) ? 1 : 0))) {
      failPoint(secondary, "pauseBatchApplicationBeforeCompletion", "alwaysOn", "{}");
      try {
        Mongod.assertError("timeout", true, () -> hasty.increment(requests.increment("hits", 1)));
        Set<Long> spread = new HashSet<>();
        for (int i = 0; i < 100; i++) {
          spread.add(any.total(total));
          assertThat(any.strongest().total(total)).isEqualTo(2);
        }
        assertThat(spread).containsExactlyInAnyOrder(1L, 2L);
        assertThat(nodes().deployment().inStep()).isFalse();
        settled =
            thread.submit(
                () -> {
                  any.settle();
                  return true;
                });
        assertThatThrownBy(() -> settled.get(1, TimeUnit.SECONDS))
            .isInstanceOf(TimeoutException.class);
      } finally {
        thread.shutdown();
        failPoint(secondary, "pauseBatchApplicationBeforeCompletion", "off", "{}");
      }
    }
    settled.get();
    for (int i = 0; i < 20; i++) {
      assertThat(any.total(total)).isEqualTo(2);
    }
  }

  @Test
  void wtimeoutOfAStatementEndsItsWaitForTheStoresCopiesAndThatOfTheUrlDoesNot() throws Exception {
    StoreSettings all = settings().withReplication(THREE.with(Acknowledge.ALL, ReadFrom.PRIMARY));
    String url = nodes().deployment().url();
    String insert = "{insert: 't', documents: [{}], writeConcern: %s}";
    List<Node> secondaries = new ArrayList<>(nodes().deployment().nodes());
    secondaries.remove(primary());
    try (Script patient = Script.open(all, url, "waits", Scope.OWN, Mongod.PATIENT);
        Script hasty =
            Script.open(all, url + "&wtimeoutMS=1", "waits", Scope.OWN, Duration.ofMillis(500));
        Member secondary = member(secondaries.get(0))) {
      patient.setUp(insert.formatted("{}"));
      failPoint(secondary, "pauseBatchApplicationBeforeCompletion", "alwaysOn", "{}");
      try {
        patient.run(insert.formatted("{w: 1, wtimeout: 50}"));
        for (String concern : List.of("{w: 3, wtimeout: 50}", "{wtimeout: 50}")) {
          Mongod.assertError("write-concern", true, () -> patient.run(insert.formatted(concern)));
        }
        Mongod.assertError(
            "timeout", true, () -> hasty.run(insert.formatted("{w: 3, wtimeout: 3600000}")));
        Mongod.assertError("timeout", true, () -> hasty.run("{insert: 't', documents: [{}]}"));
      } finally {
        failPoint(secondary, "pauseBatchApplicationBeforeCompletion", "off", "{}");
      }
    }
  }

  @Test
  void transactionIsAllOrNothingAndAConflictFails() throws Exception {
    try (Script script = script("atomic", ReadFrom.MAJORITY);
        Member primary = member(primary())) {
      script.setUp("{insert: 't', documents: [{_id: 1, n: 0}]}");
      Statements statements = script.store().statements();
      Bound raise = Script.bound("{update: 't', updates: [{q: {_id: 1}, u: {$inc: {n: 1}}}]}");
      Bound read = Script.bound("{find: 't'}");
      Statements.Dialogue raising =
          runner -> {
            runner.run(raise);
            return runner.run(read);
          };
      assertThat(statements.transaction(true, raising).values()).hasToString("[[1, 1]]");
      Mongod.assertError(
          "conflict",
          false,
          () ->
              statements.transaction(
                  true,
                  runner -> {
                    runner.run(Script.bound("{insert: 't', documents: [{_id: 2}]}"));
                    statements.run(raise);
                    return runner.run(raise);
                  }));
      Mongod.assertError(
          "refused",
          false,
          () ->
              statements.transaction(
                  true,
                  runner -> {
                    runner.run(raise);
                    return runner.run(Script.bound("{find: 't', readConcern: {level: 'local'}}"));
                  }));
      assertThat(script.show("{find: 't'}")).isEqualTo("[[1, 2]]");

      failPoint(
          primary,
          "failCommand",
          new Document("times", 1),
          "{failCommands: ['commitTransaction'], writeConcernError: {code: 100, errmsg: 'unmet'}}");
      Mongod.assertError("write-concern", true, () -> statements.transaction(true, raising));
      failPoint(
          primary,
          "failCommand",
          new Document("times", 1),
          "{failCommands: ['update'], closeConnection: true}");
      Mongod.assertError("connection", false, () -> statements.transaction(true, raising));
      failPoint(
          primary,
          "failCommand",
          new Document("times", 1),
          "{failCommands: ['update'], closeConnection: true}");
      Mongod.assertError("connection", true, () -> statements.run(raise));
      failPoint(
          primary,
          "failCommand",
          new Document("times", 1),
          "{failCommands: ['commitTransaction'], closeConnection: true}");
      statements.transaction(true, raising);
      assertThat(script.show("{find: 't'}")).isEqualTo("[[1, 4]]");
    }
  }

  @Test
  void cursorsStayWithTheMemberThatOpenedThem() throws Exception {
    try (Script script = script("spread", ReadFrom.ANY);
        Member primary = member(primary())) {
      script.setUp("{insert: 't', documents: [{_id: 1}, {_id: 2}, {_id: 3}]}");
      long before = distincts(primary);
      for (int i = 0; i < 40; i++) {
        assertThat(script.show("{find: 't', sort: {_id: 1}, batchSize: 1}"))
            .isEqualTo("[[1], [2], [3]]");
        assertThat(script.show("{distinct: 't', key: '_id'}")).isEqualTo("[[1], [2], [3]]");
      }
      assertThat(distincts(primary) - before).isLessThan(40);
      assertThat(
              script
                  .store()
                  .statements()
                  .transaction(
                      false, runner -> runner.run(Script.bound("{find: 't', batchSize: 1}")))
                  .values())
          .hasSize(3);
    }
  }

  private static long distincts(Member member) {
    return member
        .ask(new Document("serverStatus", 1), Mongod.PATIENT)
        .getEmbedded(List.of("metrics", "commands", "distinct", "total"), Number.class)
        .longValue();
  }

  private Script script(String namespace, ReadFrom readFrom) throws StoreException {
    StoreSettings settings = settings().withReplication(THREE.with(Acknowledge.MAJORITY, readFrom));
    return Script.open(settings, nodes().deployment().url(), namespace, Scope.OWN, Mongod.PATIENT);
  }

  private Store create(String namespace, Acknowledge acknowledge, ReadFrom readFrom)
      throws StoreException {
    Store store = open(namespace, THREE.with(acknowledge, readFrom), Mongod.PATIENT);
    store.create();
    return store;
  }

  private Store open(String namespace, Replication replication, Duration timeout)
      throws StoreException {
    StoreSettings settings = settings().withReplication(replication);
    String url = nodes().deployment().url();
    Store store =
        adapter().open(new Target(settings, url, namespace, requests.layout(), 4, timeout));
    stores.add(store);
    return store;
  }

  private Node primary() {
    return nodes().deployment().leaders().get(0);
  }

  private Member member(Node node) throws Exception {
    List<String> hosts = new ConnectionString(nodes().deployment().url()).getHosts();
    Member member =
        new Member(
            new ServerAddress(hosts.get(nodes().deployment().nodes().indexOf(node))),
            StoreSettings.of("mongodb"));
    nodes().await("an answer", member::answers);
    return member;
  }

  private static long retried(Member member) {
    return member
        .ask(new Document("serverStatus", 1), Mongod.PATIENT)
        .getEmbedded(List.of("transactions", "retriedStatementsCount"), Number.class)
        .longValue();
  }

  private static void failPoint(Member member, String name, Object mode, String data) {
    Document command =
        new Document("configureFailPoint", name)
            .append("mode", mode)
            .append("data", Document.parse(data));
    assertThat(member.ask(command, Mongod.PATIENT)).as(name).isNotEmpty();
  }
}
