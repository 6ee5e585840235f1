package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Requests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to MongoDB, on one standalone server. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MongoServerIT {
  private static final StoreSettings TUNED =
      Mongod.HOSTED.withServer(
          Map.of(
              "storage.journal.commitIntervalMs", "500",
              "setParameter.ttlMonitorSleepSecs", "1",
              "setParameter.enableTestCommands", "1"));
  private static final Duration SHORT = Duration.ofSeconds(2);

  private final Requests requests = Mongod.REQUESTS;
  private final Request insert = requests.insert("user1", "a", "b");
  private Path folder;
  private Mongod server;
  private Admin admin;

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary.resolve("a \"b\" \\ #é");
  }

  /** Not in takeFolder, so that a missing server skips each test by name. */
  @BeforeEach
  void start() throws Exception {
    if (server == null) {
      server = new Mongod(TUNED, Files.createDirectories(folder));
    }
    admin = new Admin(MongoClients.create(server.url()));
  }

  @AfterEach
  void closeClients() {
    if (server != null) {
      server.closeStores();
      admin.client().close();
    }
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Nested
  class Ycsb extends YcsbMongoContract {
    @Override
    String url() {
      return server.url();
    }

    @Override
    MongoClient admin() {
      return admin.client();
    }
  }

  @Nested
  class OwnStatements extends MongoStatementsContract {
    @Override
    String url() {
      return server.url();
    }

    @Override
    Admin admin() {
      return admin;
    }
  }

  @Test
  void eachRequestIsOneCommandByTheServersOwnCount() throws Exception {
    Store store = server.create(TUNED, "counted");
    store.load(IntStream.range(0, 300).mapToObj(i -> requests.insert("k" + i, "a", "b")).toList());
    admin.database().runCommand(new Document("profile", 2));
    store.insert(insert);
    store.upsert(insert);
    store.update(requests.update("user1", 1, "c"));
    Answer.to(requests.read("user1"), store);
    assertThat(Answer.to(requests.scan("k", 200), store)).hasSize(200);
    store.delete(requests.delete("user1"));
    store.append(requests.append("user1", 1, 1, "v"));
    store.append(requests.append("user2", 1, 1, "v"));
    Answer.items(requests.range("user1", 0, 9, 9), store);
    store.increment(requests.increment("user1", 1));
    store.total(requests.total("user1"));
    admin.database().runCommand(new Document("profile", 0));
    List<Document> calls =
        admin
            .database()
            .getCollection("system.profile")
            .find(new Document("appName", "storebench"))
            .into(new ArrayList<>());
    assertThat(calls)
        .noneMatch(call -> call.containsKey("hasSortStage"))
        .map(call -> call.get("op") + " " + call.get("docsExamined", 0))
        .containsExactly(
            "insert 0",
            "update 1",
            "update 1",
            "query 1",
            "query 200",
            "remove 1",
            "insert 0",
            "insert 0",
            "query 1",
            "update 0",
            "query 1");
  }

  @Test
  void syncWaitsForTheJournalAtEachWrite() throws Exception {
    Store store = server.create(TUNED, "synced");
    long before = admin.status("wiredTiger", "log", "log sync operations");
    for (int i = 0; i < 50; i++) {
      store.upsert(requests.insert("user1", "a", "b" + i));
    }
    assertThat(admin.status("wiredTiger", "log", "log sync operations") - before)
        .isGreaterThanOrEqualTo(50);
  }

  @Test
  void settingsAreReadBackWhateverTheFolderIsCalled() throws Exception {
    Profile profile = server.create(TUNED.withDurability(Durability.NONE), "told").describe();
    assertThat(profile.promise()).startsWith("The journal cannot be switched off");
    assertThat(profile.settings())
        .contains(
            new Profile.Setting("wiredTiger cache bytes", "268435456"),
            new Profile.Setting("journalCommitInterval", "500"),
            new Profile.Setting("storage.journal.commitIntervalMs", "500"),
            new Profile.Setting("setParameter.ttlMonitorSleepSecs", "1"),
            new Profile.Setting("client journal", "false"),
            new Profile.Setting("client TLS", "off"));
  }

  @Test
  void removeLeavesForeignCollectionsAndOtherDatabases() throws Exception {
    List<String> foreign =
        List.of("storebench_a1", "storebench_a.x", "storebench_a__mine", "x_storebench_a");
    MongoDatabase shop = admin.client().getDatabase("shop");
    foreign.forEach(name -> shop.getCollection(name).insertOne(new Document()));
    admin.database().getCollection("storebench_a").insertOne(new Document());
    Store store = server.create(Mongod.at(server.url() + "/shop"), "storebench_a");
    store.writeNote("note");
    assertThat(shop.listCollectionNames()).hasSize(foreign.size() + 4);
    store.remove();
    assertThat(shop.listCollectionNames()).containsExactlyInAnyOrderElementsOf(foreign);
    assertThat(store.namespaces()).doesNotContain("storebench_a");
    assertThat(admin.database().getCollection("storebench_a").countDocuments()).isOne();
  }

  @Test
  void loadReplacesRecordsThatAreThere() throws Exception {
    Store store = server.create(TUNED, "reloaded");
    store.insert(insert);
    store.load(List.of(requests.insert("user0", "c", "d"), requests.insert("user1", "e", "f")));
    assertThat(Answer.to(requests.scan("user", 9), store))
        .map(found -> found.fields().get(0))
        .containsExactly("c", "e");
  }

  @Test
  void serverDeletesExpiredRecordsItself() throws Exception {
    Store store = server.create(TUNED, "swept");
    Request brief = requests.insert("brief", "a", "b");
    brief.setTtlSeconds(1);
    store.load(List.of(brief, insert));
    while (admin.database().getCollection("swept").countDocuments() > 1) {
      Thread.sleep(100);
    }
    assertThat(Answer.to(requests.read("user1"), store)).hasSize(1);
  }

  @Test
  void upsertsThatRaceToCreateACounterBothCount() throws Exception {
    Store store = server.create(TUNED, "raced");
    // Holds each upsert after it has found no document, and before it inserts one.
    long entered = admin.failPoint("hangBeforeUpsertPerformsInsert", "alwaysOn", "{}");
    ExecutorService threads = Executors.newFixedThreadPool(2);
    Callable<Boolean> raise =
        () -> {
          store.increment(requests.increment("new", 3));
          return true;
        };
    List<Future<Boolean>> raisers = List.of(threads.submit(raise), threads.submit(raise));
    threads.shutdown();
    admin.command(
        new Document("waitForFailPoint", "hangBeforeUpsertPerformsInsert")
            .append("timesEntered", entered + 2)
            .append("maxTimeMS", 25_000));
    admin.failPoint("hangBeforeUpsertPerformsInsert", "off", "{}");
    for (Future<Boolean> raiser : raisers) {
      raiser.get();
    }
    assertThat(store.total(requests.total("new"))).isEqualTo(6);
  }

  @Test
  void refusalsAreFailedAndTheRestUnknown() throws Exception {
    Store store = server.create(TUNED, "refused");
    store.insert(insert);
    Mongod.assertError("duplicate-key", false, () -> store.insert(insert));
    Request huge = requests.insert("huge", "x".repeat(17 << 20), "");
    Mongod.assertError("too-large", false, () -> store.insert(huge));
    Request raise = requests.increment("user1", 1);
    admin.failNextUpdate("errorCode: 10107");
    Mongod.assertError("no-primary", false, () -> store.increment(raise));
    admin.failNextUpdate(
        "errorCode: 462, errorLabels: ['SystemOverloadedError', 'RetryableError']");
    Mongod.assertError("overloaded", false, () -> store.increment(raise));
    admin.failNextUpdate("closeConnection: true");
    Mongod.assertError("connection", true, () -> store.increment(raise));
    assertThat(store.total(requests.total("user1"))).as("nothing is retried").isZero();
    admin.failNextUpdate("writeConcernError: {code: 10107, errmsg: 'stepped down'}");
    Mongod.assertError("write-concern", true, () -> store.increment(raise));
    admin.failNextUpdate("errorCode: 11602");
    Mongod.assertError("interrupted", true, () -> store.increment(raise));
    assertThat(store.total(requests.total("user1"))).isOne();
  }

  @Test
  void loadLargerThanTheDiskIsRefusedBeforeTheDatabaseExists() throws Exception {
    Store store = server.open(Mongod.at(server.url() + "/unmade"), "roomy", Mongod.PATIENT);
    Mongod.assertError("no-room", false, () -> store.checkRoom(1, 1L << 60), "MB of disk free");
    assertThat(store.overlapsRequests()).isFalse();
    assertThat(admin.client().listDatabaseNames()).doesNotContain("unmade");
  }

  @Test
  void standaloneServerGivenByUrlIsNamedAsLackingMajorityReads() {
    StoreSettings settings =
        Mongod.at(server.url())
            .withReplication(Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.MAJORITY));
    Mongod.assertError("refused", false, () -> server.create(settings, "lone"), "no replica set");
  }

  @Test
  void frozenServerGivesUnknownHoldsUpNoCloseAndThenServesAgain() throws Exception {
    Store patient = server.create(TUNED, "frozen");
    patient.insert(insert);
    Store store = server.open(TUNED, "frozen", SHORT);
    server.nodes.signal("STOP");
    try {
      assertThatThrownBy(() -> store.increment(requests.increment("user1", 1)))
          .isInstanceOfSatisfying(
              StoreException.class,
              // The call may have drawn one of the pool's connections that were still opening.
              e -> assertThat(e.errorClass().equals("timeout")).isEqualTo(e.mayHaveTakenEffect()));
      long start = System.nanoTime();
      patient.close();
      assertThat(Duration.ofNanos(System.nanoTime() - start))
          .isLessThan(Mongod.PATIENT.dividedBy(2));
    } finally {
      server.nodes.signal("CONT");
    }
    awaitServer();
    assertThat(store.total(requests.total("user1"))).isLessThanOrEqualTo(1);
  }

  @Test
  void requestThatIsSentAndNotAnsweredIsUnknown() throws Exception {
    Store store = server.open(TUNED, "slow", SHORT);
    admin.failNextUpdate("blockConnection: true, blockTimeMS: 4000");
    Mongod.assertError("timeout", true, () -> store.upsert(insert));
  }

  @Test
  void deadServerGivesFailedIsNamedAndServesTheSameStoreAfterARestart() throws Exception {
    server.create(TUNED, "killed").insert(insert);
    Store store = server.open(TUNED, "killed", SHORT);
    server.nodes.kill();
    try {
      Mongod.assertError(
          "connect",
          false,
          () -> server.open(TUNED, "killed", Mongod.PATIENT),
          server.address() + ": Connection refused");
      Mongod.assertError("connect", false, () -> store.upsert(insert));
    } finally {
      server.nodes.restart();
    }
    awaitServer();
    assertThat(Answer.to(requests.read("user1"), store)).hasSize(1);
  }

  /** Gives a busy machine the time that a store's short time-out would not. */
  private void awaitServer() throws StoreException {
    server.open(TUNED, "any", Mongod.PATIENT).readNote();
  }
}
