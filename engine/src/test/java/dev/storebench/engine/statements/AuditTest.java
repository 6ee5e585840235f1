package dev.storebench.engine.statements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Place;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.data.Sweep;
import dev.storebench.engine.load.Demand;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.WorkloadReader;
import dev.storebench.workloads.statements.StatementWorkload;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real SQLite, whose rows the test changes behind the workload's back. */
class AuditTest {
  private static final String CARTS =
      """
      parameters: {cart: {key: uniform, count: 20}, item: sequence}
      mix: {add: 1}
      load: add
      expect: {items: {id: item, written-by: add, returned-by: read}}
      models:
        set:
          sql:
            setup: CREATE TABLE t (cart int, item int)
            add: INSERT INTO t VALUES (:cart, :item)
            read: SELECT item FROM t WHERE cart = :cart
      """;

  @TempDir Path folder;
  private StatementWorkload workload;
  private Store store;
  private Filling filling;
  private Demand.Sender sender;
  private final Adapter sqlite = Adapters.installed().ofType("sqlite").orElseThrow();
  private final List<StoreException> trouble = new ArrayList<>();

  @AfterEach
  void close() {
    if (store != null) {
      store.close();
    }
  }

  @Test
  void itemsThatAreGoneOrThereTwiceAreCounted() throws StoreException {
    start(CARTS, "set", 100);
    send(0, 200);
    assertThat(audit())
        .isEqualTo(new Audited("items", Audited.Kind.RETURNED, 300, false, 0L, 0L, 0L, 0, null));

    behindItsBack("DELETE FROM t WHERE item IN (7, 150, 299)");
    behindItsBack("INSERT INTO t SELECT * FROM t WHERE item IN (8, 9)");

    Audited audited = audit();
    assertThat(List.of(audited.checked(), audited.lost(), audited.repeated()))
        .containsExactly(300L, 3L, 2L);
    assertThat(audited.example()).matches("read with cart = \\d+ never gave item 7");
  }

  @Test
  void anItemInAnotherCartIsLost() throws StoreException {
    start(CARTS, "set", 100);
    behindItsBack("UPDATE t SET cart = (cart + 1) % 20 WHERE item = 5");

    assertThat(audit().lost()).isEqualTo(1);
  }

  @Test
  void aWriteThatWasNotAcknowledgedIsNotOwed() throws StoreException {
    start(CARTS, "set", 10);
    sender.prepare(0, 0);
    sender.send();
    sender.ended(Ending.TIMED_OUT);
    behindItsBack("DELETE FROM t WHERE item = 10");

    assertThat(audit()).extracting(Audited::checked, Audited::lost).containsExactly(10L, 0L);
  }

  @Test
  void aReadBackThatCannotFinishIsNoZero() throws StoreException {
    start(CARTS, "set", 10);
    behindItsBack("DROP TABLE t");

    assertThat(audit()).extracting(Audited::checked, Audited::lost).containsExactly(10L, null);
    assertThat(trouble).singleElement().asString().contains("no such table");
  }

  @Test
  void jobsAreLostOnlyIfNeitherTakenNorLeft() throws StoreException {
    start("{extends: job-queue}", "skip-locked", 50);
    List<Integer> sent = send(0, 40);
    behindItsBack("DELETE FROM jobs WHERE id IN (47, 48, 49)");
    // Jobs 0 and 1 were the first to be taken, and come back as after a failover.
    behindItsBack("INSERT INTO jobs VALUES (0, ''), (1, '')");

    Audited audited = audit();

    assertThat(Collections.frequency(sent, 1)).isBetween(2, 40);
    assertThat(List.of(audited.checked(), audited.lost(), audited.repeated(), audited.unanswered()))
        .containsExactly(50L + Collections.frequency(sent, 0), 3L, 2L, 0L);
  }

  @Test
  void aJobWhoseTakeGotNoAnswerIsLostAndTheTakeIsStated() throws StoreException {
    start("{extends: job-queue, mix: {take: 1}}", "skip-locked", 5);
    sender.prepare(0, 0);
    sender.send();
    sender.ended(Ending.TIMED_OUT);

    assertThat(audit()).extracting(Audited::lost, Audited::unanswered).containsExactly(1L, 1L);
  }

  @Test
  void aTakeFromAnEmptyQueueIsAMiss() throws StoreException {
    start("{extends: job-queue, mix: {take: 1}}", "skip-locked", 1);
    sender.prepare(0, 0);

    assertThat(List.of(sender.send(), sender.send())).containsExactly(Ending.OK, Ending.MISS);
  }

  @Test
  void countersAreHeldToTheRawRows() throws StoreException {
    start(
        "{extends: call-records, parameters: {extension: {key: sequential, count: 10}}}",
        "counters",
        100);
    assertThat(audit()).extracting(Audited::checked, Audited::differing).containsExactly(10L, 0L);

    behindItsBack("UPDATE counts SET total = total + 1 WHERE extension = 3");

    Audited audited = audit();
    assertThat(audited.differing()).isEqualTo(1);
    assertThat(audited.example())
        .contains("extension = 3")
        .endsWith("gave 1 row with [11], where raw-calls gave 1 row with [10]");
  }

  @Test
  void anErrorAfterAWriteIsUnknownUnlessATransactionUndoesIt() throws StoreException {
    String twice = "['INSERT INTO t VALUES (:n)', 'INSERT INTO t VALUES (:n)']";
    start(
        "{parameters: {n: sequence}, mix: {apart: 1, together: 1}, models: {m: {sql: {setup: CREATE TABLE t (n int PRIMARY KEY), apart: %s, together: {transaction: %1$s}}}}}"
            .formatted(twice),
        "m",
        1);
    Map<Integer, Outcome> outcomes = new HashMap<>();
    int apart = 0;
    for (int index = 0; index < 20; index++) {
      int operation = sender.prepare(index, 0);
      outcomes.put(operation, sender.send().outcome());
      apart += operation == 0 ? 1 : 0;
    }

    assertThat(outcomes).isEqualTo(Map.of(0, Outcome.UNKNOWN, 1, Outcome.FAILED));
    assertThat(behindItsBack("SELECT n FROM t").values()).hasSize(apart);
  }

  @Test
  void aConditionalWriteThatDidNotApplyFailsAndIsNotOwed() throws StoreException {
    start(
        CARTS
            .replace("load: add", "")
            .replace(
                "add: INSERT INTO t VALUES (:cart, :item)",
                "add: {run: 'INSERT INTO t SELECT :cart, :item WHERE :item % 2 = 0 RETURNING item', must-return: true}"),
        "set",
        10);
    List<Outcome> outcomes = new ArrayList<>();
    for (int index = 0; index < 4; index++) {
      sender.prepare(index, 0);
      Ending ending = sender.send();
      sender.ended(ending);
      outcomes.add(ending.outcome());
    }

    assertThat(outcomes).containsExactly(Outcome.OK, Outcome.FAILED, Outcome.OK, Outcome.FAILED);
    assertThat(audit()).extracting(Audited::checked, Audited::lost).containsExactly(2L, 0L);
  }

  @Test
  void moreComparisonsThanAreMadeAreCalledASample() throws StoreException {
    start("{extends: call-records, parameters: {extension: {key: sequential}}}", "counters", 1_100);

    assertThat(audit())
        .extracting(Audited::checked, Audited::sampled)
        .containsExactly(1_000L, true);
  }

  @Test
  void aLongTrialKeepsBothEntriesOfTheIdsThatItStillFollows() {
    IdLog log = new IdLog(1_000);
    for (long id = 0; id < 100_000; id++) {
      log.add(IdLog.hash("" + id), id);
      if (id >= 5_000) {
        log.add(IdLog.hash("" + (id - 5_000)), IdLog.TAKEN);
      }
    }
    Map<Long, Long> written = new HashMap<>();
    Set<Long> taken = new HashSet<>();
    log.forEach(
        (hash, origin) -> {
          if (origin == IdLog.TAKEN) {
            taken.add(hash);
          } else {
            written.put(hash, origin);
          }
        });

    assertThat(written).hasSizeBetween(300, 1_500);
    written.forEach((hash, id) -> assertThat(taken.contains(hash)).isEqualTo(id < 95_000));
  }

  private void start(String text, String model, int records) throws StoreException {
    YamlReader yaml = new YamlReader(Map.of());
    Workload read =
        new WorkloadReader(yaml)
            .read(yaml.read("workload", Place.of("w.yaml"), new StringReader(text)))
            .workload();
    workload = ((StatementWorkload) read).in(model, sqlite.language().orElseThrow()).orElseThrow();
    store =
        sqlite.open(
            new Target(
                StoreSettings.of("sqlite"),
                folder.toString(),
                "storebench_test",
                workload.layout(),
                2,
                Duration.ofSeconds(30)));
    store.create();
    filling = new Filling(workload, store.statements(), records, 1);
    filling.load(() -> false, done -> {});
    sender = new StatementDemand(workload, store, filling, 1, 1).sender();
  }

  /** The operations that were sent. */
  private List<Integer> send(int from, int to) {
    List<Integer> sent = new ArrayList<>();
    for (int index = from; index < to; index++) {
      sent.add(sender.prepare(index, 0));
      Ending ending = sender.send();
      assertThat(ending).isEqualTo(Ending.OK);
      sender.ended(ending);
    }
    return sent;
  }

  private Audited audit() {
    return filling
        .audits()
        .get(0)
        .settle(new Sweep(3, () -> false), Duration.ofMillis(1500), trouble::add);
  }

  private Rows behindItsBack(String sql) throws StoreException {
    return store
        .statements()
        .run(new Bound(sqlite.language().orElseThrow().read(sql).get(0), List.of()));
  }
}
