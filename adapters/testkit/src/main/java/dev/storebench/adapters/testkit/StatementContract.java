package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The user's own statements. */
abstract class StatementContract extends Part {
  private static final Instant TIME = Instant.parse("2024-02-29T23:59:59.123Z");
  private static final long WHOLE = (1L << 60) + 1;

  abstract Optional<SampleStatements> samples();

  @Override
  Layout layout() {
    assumeTrue(adapter().language().isPresent(), "no language");
    assumeTrue(samples().isPresent(), "no sample statements");
    return new Layout(FIELDS, Set.of(Operation.READ), false, Scope.OWN);
  }

  @BeforeEach
  void setUp() throws StoreException {
    for (Statement statement : language().read(sample().setUp())) {
      store.statements().setUp(statement);
    }
  }

  @Test
  void awkwardTextStaysText() throws Exception {
    for (String text :
        List.of(
            "'); DROP TABLE items; --", ":key ? $1 {a} \\ \" %s", "größe 😀\r\n", "007", "NULL")) {
      store.statements().run(put(text, text));

      assertThat(get(text))
          .singleElement()
          .satisfies(row -> assertThat(row.get(0)).isEqualTo(text));
    }
  }

  @Test
  void valuesComeBackAsTheyWent() throws Exception {
    store.statements().run(put("a", "text"));

    List<@Nullable Object> row = get("a").get(0);
    assertThat(row.subList(0, 3)).containsExactly("text", WHOLE, 0.1);
    assertThat(row.get(3)).isIn(TIME, TIME.toEpochMilli());
    assertThat(store.statements().runStrongest(bound(sample().get(), "a", "")).values())
        .containsExactly(row);
  }

  @Test
  void checkChangesNothing() throws Exception {
    Bound put = put("a", "text");
    store.statements().check(put);
    for (Bound known : List.of(put, bound(sample().get(), "a", ""))) {
      List<@Nullable Object> unknown = new ArrayList<>(known.values());
      Collections.fill(unknown, null);
      store.statements().check(new Bound(known.statement(), unknown));
    }

    assertThat(get("a")).isEmpty();
  }

  @Test
  void rejectedStatementFailsWithTheServersWordsAndTheNextOneWorks() throws Exception {
    Bound rejected = bound(sample().rejected(), "", "");

    assertThatThrownBy(() -> store.statements().check(rejected))
        .hasMessageContaining(sample().serversWords());
    assertThatThrownBy(() -> store.statements().run(rejected))
        .hasMessageContaining(sample().serversWords())
        .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
    store.statements().run(put("a", "text"));
    assertThat(get("a")).hasSize(1);
  }

  @Test
  void loadedItemsAreThereAfterReopeningAndCountInTheSize() throws Exception {
    store.settle();
    long before = size();
    Random random = new Random(7);
    List<Bound> batch = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      batch.add(put("item" + i, new BigInteger(2000, random).toString(36)));
    }
    store.statements().load(batch);
    store.settle();
    reopen(namespace());

    assertThat(get("item0")).hasSize(1);
    assertThat(get("item499")).hasSize(1);
    assumeTrue(size() > 0, "no size");
    assertThat(size() - before).isGreaterThan(500 * 2000 / Byte.SIZE);
  }

  @Test
  void statementsSentTogetherAreAnsweredInOrder() throws Exception {
    store.statements().together(List.of(put("a", "1"), put("b", "2")), false);
    List<Bound> reads =
        Stream.of("b", "c", "a").map(key -> bound(sample().get(), key, "")).toList();

    assertThat(store.statements().together(reads, false))
        .map(rows -> rows.values().stream().map(row -> String.valueOf(row.get(0))).toList())
        .containsExactly(List.of("2"), List.of(), List.of("1"));
  }

  @Test
  void transactionSeesItsOwnWritesAndLeavesNothingIfItThrows() throws Exception {
    assumeTrue(language().answersWithinTransaction(), "no dialogues");
    Statements statements = store.statements();
    for (Statements.Dialogue ending :
        List.<Statements.Dialogue>of(
            runner -> runner.run(bound(sample().rejected(), "", "")),
            runner -> {
              throw new IllegalStateException(sample().serversWords());
            })) {
      Statements.Dialogue doomed =
          runner -> {
            runner.run(put("a", "undone"));
            return ending.with(runner);
          };
      assertThatThrownBy(() -> statements.transaction(true, doomed))
          .hasMessageContaining(sample().serversWords());
      assertThat(get("a")).isEmpty();
    }

    Rows seen =
        statements.transaction(
            true,
            runner -> {
              runner.run(put("a", "kept"));
              return runner.run(bound(sample().get(), "a", ""));
            });

    reopen(namespace());
    assertThat(seen.values()).hasSize(1).isEqualTo(get("a"));
  }

  @Test
  void removeTakesTheseItemsUnderAnyLayoutAndNoOthers() throws Exception {
    store.statements().run(put("a", "removed"));
    reopen(namespace() + "x");
    store.create();
    setUp();
    store.statements().run(put("a", "kept"));

    removeUnderAnotherLayout();
    setUp();

    assertThat(get("a")).isEmpty();
    reopen(namespace() + "x");
    assertThat(get("a")).hasSize(1);
  }

  private long size() throws StoreException {
    return store.usage().stream()
        .mapToLong(usage -> usage.figures().getOrDefault(Usage.Figure.DISK_BYTES, 0L))
        .sum();
  }

  private Bound put(String key, String text) {
    return bound(sample().put(), key, text);
  }

  private List<List<@Nullable Object>> get(String key) throws StoreException {
    return store.statements().run(bound(sample().get(), key, "")).values();
  }

  private Bound bound(String source, String key, String text) {
    Map<String, Object> item =
        Map.of("key", key, "text", text, "whole", WHOLE, "real", 0.1, "time", TIME);
    Statement statement = language().read(source).get(0);
    List<@Nullable Object> values = new ArrayList<>();
    statement.parameters().forEach(name -> values.add(item.get(name)));
    return new Bound(statement, values);
  }

  private Language language() {
    return adapter().language().orElseThrow();
  }

  private SampleStatements sample() {
    return samples().orElseThrow();
  }
}
