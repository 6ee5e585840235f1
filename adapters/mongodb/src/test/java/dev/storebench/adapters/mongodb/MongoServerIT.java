package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Requests;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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
  private MongoClient admin;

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
    admin = MongoClients.create(server.url());
  }

  @AfterEach
  void closeClients() {
    if (server != null) {
      server.closeStores();
      admin.close();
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
      return admin;
    }
  }

  @Test
  void eachRequestIsOneCommandByTheServersOwnCount() throws Exception {
    Store store = server.create(TUNED, "counted");
    store.load(IntStream.range(0, 300).mapToObj(i -> requests.insert("k" + i, "a", "b")).toList());
    database().runCommand(new Document("profile", 2));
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
    database().runCommand(new Document("profile", 0));
    List<Document> calls =
        database()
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
    long before = status("wiredTiger", "log", "log sync operations");
    for (int i = 0; i < 50; i++) {
      store.upsert(requests.insert("user1", "a", "b" + i));
    }
    assertThat(status("wiredTiger", "log", "log sync operations") - before)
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
    MongoDatabase shop = admin.getDatabase("shop");
    foreign.forEach(name -> shop.getCollection(name).insertOne(new Document()));
    database().getCollection("storebench_a").insertOne(new Document());
    Store store = server.create(at(server.url() + "/shop"), "storebench_a");
    store.writeNote("note");
    assertThat(shop.listCollectionNames()).hasSize(foreign.size() + 4);
    store.remove();
    assertThat(shop.listCollectionNames()).containsExactlyInAnyOrderElementsOf(foreign);
    assertThat(store.namespaces()).doesNotContain("storebench_a");
    assertThat(database().getCollection("storebench_a").countDocuments()).isOne();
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
    while (database().getCollection("swept").countDocuments() > 1) {
      Thread.sleep(100);
    }
    assertThat(Answer.to(requests.read("user1"), store)).hasSize(1);
  }

  @Test
  void upsertsThatRaceToCreateACounterBothCount() throws Exception {
    Store store = server.create(TUNED, "raced");
    // Holds each upsert after it has found no document, and before it inserts one.
    long entered = failPoint("hangBeforeUpsertPerformsInsert", "alwaysOn", "{}");
    ExecutorService threads = Executors.newFixedThreadPool(2);
    Callable<Boolean> raise =
        () -> {
          store.increment(requests.increment("new", 3));
          return true;
        };
    List<Future<Boolean>> raisers = List.of(threads.submit(raise), threads.submit(raise));
    threads.shutdown();
    command(
        new Document("waitForFailPoint", "hangBeforeUpsertPerformsInsert")
            .append("timesEntered", entered + 2)
            .append("maxTimeMS", 25_000));
    failPoint("hangBeforeUpsertPerformsInsert", "off", "{}");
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
    failNextUpdate("errorCode: 10107");
    Mongod.assertError("no-primary", false, () -> store.increment(raise));
    failNextUpdate("errorCode: 462, errorLabels: ['SystemOverloadedError', 'RetryableError']");
    Mongod.assertError("overloaded", false, () -> store.increment(raise));
    failNextUpdate("closeConnection: true");
    Mongod.assertError("connection", true, () -> store.increment(raise));
    assertThat(store.total(requests.total("user1"))).as("nothing is retried").isZero();
    failNextUpdate("writeConcernError: {code: 10107, errmsg: 'stepped down'}");
    Mongod.assertError("write-concern", true, () -> store.increment(raise));
    failNextUpdate("errorCode: 11602");
    Mongod.assertError("interrupted", true, () -> store.increment(raise));
    assertThat(store.total(requests.total("user1"))).isOne();
  }

  @Test
  void loadLargerThanTheDiskIsRefusedBeforeTheDatabaseExists() throws Exception {
    Store store = server.open(at(server.url() + "/unmade"), "roomy", Mongod.PATIENT);
    Mongod.assertError("no-room", false, () -> store.checkRoom(1, 1L << 60), "MB of disk free");
    assertThat(store.overlapsRequests()).isFalse();
    assertThat(admin.listDatabaseNames()).doesNotContain("unmade");
  }

  @Test
  void standaloneServerGivenByUrlIsNamedAsLackingMajorityReads() {
    StoreSettings settings =
        at(server.url())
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
    failNextUpdate("blockConnection: true, blockTimeMS: 4000");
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

  @Test
  void statementsGiveRowsAndTakeBackWhatTheyGave() throws Exception {
    try (Script script = script("rows", Scope.OWN, Mongod.PATIENT)) {
      List<Object> values =
          Arrays.asList(
              "$a",
              1L << 40,
              0.5,
              true,
              null,
              Instant.ofEpochMilli(7),
              new UUID(1, 2),
              Map.of("k", List.of(1L)));
      assertThat(script.run("{insert: 't', documents: [{_id: 1, v: :v}, {_id: 2, w: 3}]}", values))
          .isEqualTo(Rows.NONE);
      assertThat(script.run("{find: 't', sort: {_id: 1}}"))
          .isEqualTo(
              new Rows(
                  List.of("_id", "v", "w"),
                  List.of(Arrays.asList(1L, values, null), Arrays.asList(2L, null, 3L))));
      assertThat(script.show("{count: 't', query: {w: NumberInt(:w)}}", "3")).isEqualTo("[[1]]");
      assertThat(script.show("{distinct: 't', key: '_id'}")).isEqualTo("[[1], [2]]");
      String take = "{findAndModify: 't', query: {w: 3}, remove: true}";
      assertThat(script.show(take)).isEqualTo("[[2, 3]]");
      assertThat(script.show(take)).isEqualTo("[]");

      script.run(
          "{insert: 'r', documents: [{d: NumberDecimal('1.00000000000000000001'), r: /a/i, b: {$binary: {base64: 'AQI=', subType: '80'}}, s: 'É'}]}");
      Object[] row = script.run("{find: 'r', projection: {s: 0}}").values().get(0).toArray();
      assertThat(
              script.show(
                  "{find: 'r', filter: {_id: :id, d: :d, r: {$eq: :r}, b: :b, s: 'e'}, projection: {_id: 0, s: 1}, hint: '_id_', collation: {locale: 'fr', strength: 1}}",
                  row))
          .isEqualTo("[[É]]");
      Mongod.assertError(
          "refused",
          false,
          () -> script.run("{find: 't', filter: {v: :v}}", Map.of("$ne", 1L)),
          ":v");
      Mongod.assertError(
          "refused", false, () -> script.run("{find: 't', limit: :n}", 1.5), "limit");
    }
  }

  @Test
  void boundValuesAreNeverEvaluated() throws Exception {
    try (Script script = script("literal", Scope.OWN, Mongod.PATIENT)) {
      script.run("{insert: 't', documents: [{_id: 1, a: '$b', b: 'field'}]}");
      script.run("{update: 't', updates: [{q: {a: :s}, u: [{$set: {c: :s}}]}]}", "$b");
      script.run("{findAndModify: 't', query: {}, update: {$set: {d: :s}}}", "$b");
      assertThat(
              script.show(
                  "{find: 't', filter: {$expr: {$eq: ['$a', :s]}}, projection: {c: 1, d: 1, e: :s}}",
                  "$b"))
          .isEqualTo("[[1, $b, $b, $b]]");
      assertThat(
              script.show(
                  """
          {aggregate: 't', pipeline: [{$match: {a: :s}}, {$limit: :n},
            {$lookup: {from: 't', let: {s: :s}, as: 'j', pipeline: [{$match: {$expr: {$eq: ['$a', '$$s']}}}]}},
            {$project: {_id: 0, n: :n, own: {$literal: :s}, list: :list, size: {$size: :list}, j: {$size: '$j'}}}]}""",
                  "$b",
                  5L,
                  List.of("$b", "x")))
          .isEqualTo("[[5, $b, [$b, x], 2, 1]]");
    }
  }

  @Test
  void loadAndCursorPassSixteenMegabytesInFewCommands() throws Exception {
    try (Script script = script("large", Scope.OWN, Mongod.PATIENT)) {
      String text = "x".repeat(100_000);
      List<Bound> batch =
          LongStream.range(0, 200)
              .mapToObj(
                  id -> Script.bound("{insert: 't', documents: [{_id: :id, v: :v}]}", id, text))
              .toList();
      long inserts = status("metrics", "commands", "insert", "total");
      script.store().statements().load(batch);
      assertThat(status("metrics", "commands", "insert", "total") - inserts).isEqualTo(3);
      long more = status("opcounters", "getmore");
      assertThat(script.run("{find: 't', projection: {_id: 1}}").values()).hasSize(200);
      assertThat(script.run("{aggregate: 't', pipeline: []}").values()).hasSize(200);
      assertThat(status("opcounters", "getmore") - more).isOne();
      script.store().remove();
    }
  }

  @Test
  void checkGivesTheServersWordsAndChangesNothing() throws Exception {
    try (Script script = script("storebench_checked", Scope.OWN, Mongod.PATIENT)) {
      script.store().create();
      script.check("{insert: 't', documents: [{_id: :id}]}", 1L);
      script.check(
          "{update: 't', updates: [{q: {}, u: {$set: {a: 1}}, upsert: true}, {q: {}, u: {}}]}");
      script.check("{findAndModify: 't', query: {}, update: {$inc: {a: 1}}, upsert: true}");
      script.check("{delete: 't', deletes: [{q: {}, limit: 0}]}");
      script.check("{aggregate: 't', pipeline: [{$out: 'u'}]}");
      script.check("{count: 't'}");
      script.check("{distinct: 't', key: 'a'}");
      Map.of(
              "{find: 't', filter: {a: {$gtt: 1}}}", "$gtt",
              "{insert: 't', documents: [{}], orderd: true}", "orderd",
              "{insert: 't', documents: {}}", "array of documents",
              "{update: 't', updates: [{q: {}, u: {}}, {q: {}, u: {$sett: {a: 1}}}]}", "$sett",
              "{findAndModify: 't', update: {$sett: {a: 1}}}", "$sett",
              "{aggregate: 't', pipeline: [{$group: {_id: 1, n: {$summ: 1}}}]}", "$summ")
          .forEach(
              (text, word) ->
                  assertThatThrownBy(() -> script.check(text), text)
                      .isInstanceOf(StoreException.class)
                      .hasMessageContaining(word));
      assertThat(database().listCollectionNames())
          .filteredOn(name -> name.startsWith("storebench_checked"))
          .containsExactly("storebench_checked");
    }
  }

  @Test
  void checkRefusesNothingForANull() throws Exception {
    try (Script script = script("unknown", Scope.OWN, Mongod.PATIENT);
        Script reader = script("unused", Scope.EXISTING_READ_ONLY, Mongod.PATIENT)) {
      for (String text :
          List.of(
              "{find: 't', filter: {a: {$in: :v}}}",
              "{find: 't', limit: :v}",
              "{aggregate: 't', pipeline: [{$set: {a: {$concatArrays: :v}}}, {$limit: :v}]}",
              "{insert: 't', documents: :v}",
              "{update: 't', updates: [{q: {}, u: {$inc: {n: :v}}}]}")) {
        script.check(text, (Object) null);
      }
      Mongod.assertError(
          "refused",
          false,
          () -> reader.check("{find: 'absent', limit: :v}", (Object) null),
          "no collection \"absent\"");
    }
  }

  @Test
  void emptyListOfDocumentsGivesNoRows() throws Exception {
    try (Script script = script("empty", Scope.OWN, Mongod.PATIENT)) {
      String text = "{insert: 't', documents: :none}";
      script.check(text, List.of());
      assertThat(script.run(text, List.of()).values()).isEmpty();
    }
  }

  @Test
  void errorsInsideAnOkReplyFailOnlyWhereNothingWasWritten() throws Exception {
    try (Script script = script("outcomes", Scope.OWN, Mongod.PATIENT);
        Script hasty =
            Script.open(TUNED, server.url() + "/late", "n", Scope.OWN, Duration.ofMillis(500))) {
      String one = "{insert: 't', documents: [{_id: :id, n: :n}]}";
      String raise = "{update: 't', updates: [{q: {}, u: {$inc: {n: 1}}, multi: true}]}";
      script.run(one, 1L, 0L);
      Mongod.assertError("duplicate-key", false, () -> script.run(one, 1L, 0L), "E11000");
      Mongod.assertError(
          "duplicate-key",
          true,
          () -> script.run("{insert: 't', documents: [{_id: 2, n: 'x'}, {_id: 1}]}"));
      Mongod.assertError("refused", true, () -> script.run(raise), "non-numeric");
      assertThat(script.show("{find: 't'}")).isEqualTo("[[1, 1], [2, x]]");
      List<Bound> twice = List.of(Script.bound(one, 3L, 0L), Script.bound(one, 3L, 0L));
      Mongod.assertError(
          "duplicate-key", true, () -> script.store().statements().together(twice, false));
      Mongod.assertError(
          "refused",
          false,
          () ->
              script
                  .store()
                  .statements()
                  .transaction(true, runner -> runner.run(Script.bound(one, 4L, 0L))),
          "replica set");
      String touch = "{update: 't', updates: [{q: {_id: 1}, u: {$inc: {n: 1}}}]}";
      failNextUpdate("writeConcernError: {code: 64, errmsg: 'too slow'}");
      Mongod.assertError("write-concern", true, () -> script.run(touch), "too slow");
      failNextUpdate("blockConnection: true, blockTimeMS: 1500");
      Mongod.assertError("timeout", true, () -> hasty.run(touch));
    }
  }

  @Test
  void statementsCarryTheStoresConcernsUnlessTheyHaveTheirOwn() throws Exception {
    StoreSettings settings =
        at(server.url() + "/concerns").withClient(Map.of("readConcernLevel", "majority"));
    MongoDatabase database = admin.getDatabase("concerns");
    try (Script script = Script.open(settings, settings.url(), "n", Scope.OWN, Mongod.PATIENT)) {
      script.setUp("{insert: 't', documents: [{}]}");
      database.runCommand(new Document("profile", 2));
      script.run("{findAndModify: 't', update: {a: 1}}");
      script.run("{findAndModify: 't', update: {a: 2}, writeConcern: {w: 1}}");
      script.run("{find: 't'}");
      script.run("{count: 't'}");
      script.run("{count: 't', readConcern: {level: 'available'}}");
      script.store().statements().runStrongest(Script.bound("{find: 't'}"));
      database.runCommand(new Document("profile", 0));
    }
    assertThat(
            database
                .getCollection("system.profile")
                .find(new Document("appName", "storebench"))
                .into(new ArrayList<>()))
        .map(call -> call.get("command", Document.class))
        .map(
            command ->
                command
                    .get("writeConcern", command.get("readConcern", new Document()))
                    .values()
                    .toString())
        .containsExactly(
            "[majority, true]", "[1]", "[majority]", "[majority]", "[available]", "[local]");
  }

  @Test
  void existingDataIsReadByItsOwnNamesAndWrittenOnlyIfAllowed() throws Exception {
    database().getCollection("theirs").insertOne(new Document("_id", 1));
    List<String> before = database().listCollectionNames().into(new ArrayList<>());
    try (Script reader = script("unused", Scope.EXISTING_READ_ONLY, Mongod.PATIENT);
        Script writer = script("unused", Scope.EXISTING, Mongod.PATIENT)) {
      String insert = "{insert: 'theirs', documents: [{_id: 2}]}";
      reader.store().describe();
      assertThat(reader.store().usage()).hasSize(1);
      reader.check("{find: 'theirs'}");
      Mongod.assertError(
          "refused", false, () -> reader.check("{find: 'thiers'}"), "no collection \"thiers\"");
      Mongod.assertError("refused", false, () -> reader.run(insert), "read-only");
      Mongod.assertError(
          "refused",
          false,
          () -> reader.run("{aggregate: 'theirs', pipeline: [{$out: 'x'}]}"),
          "read-only");
      Mongod.assertError("refused", false, () -> writer.run("{dropIndexes: 'theirs', index: '*'}"));
      writer.run(insert);
      assertThat(reader.show("{find: 'theirs'}")).isEqualTo("[[1], [2]]");
    }
    assertThat(database().listCollectionNames()).containsExactlyInAnyOrderElementsOf(before);
  }

  private Script script(String namespace, Scope scope, Duration timeout) throws StoreException {
    return Script.open(TUNED, server.url(), namespace, scope, timeout);
  }

  /** Gives a busy machine the time that a store's short time-out would not. */
  private void awaitServer() throws StoreException {
    server.open(TUNED, "any", Mongod.PATIENT).readNote();
  }

  private static StoreSettings at(String url) {
    return StoreSettings.of("mongodb").at(url, null, null);
  }

  private MongoDatabase database() {
    return admin.getDatabase("storebench");
  }

  private Document command(Document command) {
    return admin.getDatabase("admin").runCommand(command);
  }

  private long status(String... path) {
    return command(new Document("serverStatus", 1))
        .getEmbedded(List.of(path), Number.class)
        .longValue();
  }

  private void failNextUpdate(String how) {
    failPoint("failCommand", new Document("times", 1), "{failCommands: ['update'], " + how + "}");
  }

  /** Returns how often the fail point had been entered. */
  private long failPoint(String name, Object mode, String data) {
    Document command =
        new Document("configureFailPoint", name)
            .append("mode", mode)
            .append("data", Document.parse(data));
    return command(command).get("count", Number.class).longValue();
  }
}
