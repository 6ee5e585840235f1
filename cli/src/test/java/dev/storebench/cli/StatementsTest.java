package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.Planner;
import dev.storebench.engine.plan.SuiteKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workloads of statements through the commands, on SQLite. */
class StatementsTest {
  private static final String WORKLOAD =
      """
      parameters:
        cart: {key: uniform, count: 10%}
        item: sequence
      mix: {add: 1, read: 1}
      load: add
      models:
        rows:
          sql:
            setup: CREATE TABLE t (cart int, item int)
            add: INSERT INTO t VALUES (:cart, :item)
            read: |
              -- all of a cart
              SELECT item FROM t WHERE cart = :cart
        indexed:
          sql:
            setup: schema.sql
            add: INSERT INTO u VALUES (:cart, :item)
            read: SELECT item FROM u WHERE cart = :cart ORDER BY item DESC
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeSchema() throws IOException {
    Files.writeString(
        folder.resolve("schema.sql"),
        "\uFEFFCREATE TABLE u (cart int, item int);\r\n\r\nCREATE INDEX i ON u (cart);\r\n");
  }

  @Test
  void modelsThatGiveTheSameRowsAgree() throws IOException {
    Session session = check(WORKLOAD);

    assertThat(session.exitCode()).as(session.err()).isZero();
    assertThat(session.out())
        .contains("carts: sqlite / indexed, sqlite / rows gave the same 150 answers.");
  }

  @Test
  void aWrongModelIsNamedWithTheFirstRequestThatDiffersAndNothingIsMeasured() throws IOException {
    String wrong =
        "  wrong:\n    sql: {setup: schema.sql, add: 'INSERT INTO u VALUES (:cart, :item)', read: 'SELECT item FROM u WHERE cart = :cart AND item < 200'}\n";

    Session session =
        Session.of(
            "run",
            "--workload",
            write(WORKLOAD + wrong),
            "--store",
            "sqlite",
            "--records",
            "200",
            "--out",
            folder.resolve("run"));

    assertThat(session.exitCode()).isEqualTo(2);
    assertThat(session.err())
        .containsPattern(
            "carts.yaml:20: sqlite / wrong disagrees: request \\d+, read with cart = \\d+, gave \\d+ rows.*, where sqlite / indexed gave \\d+ rows")
        .containsOnlyOnce("disagrees");
    assertThat(folder.resolve("run")).doesNotExist();
  }

  @Test
  void aModelThatLoadsMoreGetsTheSameRequests() throws IOException {
    String longer =
        "    sqlite: {load: {add: 100%, tidy: 300%}, tidy: DELETE FROM u WHERE cart < 0}\n";

    assertThat(check(WORKLOAD + longer).out()).contains("gave the same 150 answers.");
  }

  @Test
  void planShowsAWorkloadOnceWithTheModelsThatRun() {
    Session session =
        Session.of(
            "check",
            "--workload=shopping-cart",
            "--model=set",
            "--store=sqlite",
            "--store=postgres://localhost/shop");

    assertThat(session.out()).containsOnlyOnce("50% add, 50% read; model set\n");
  }

  @Test
  void aWorkloadThatExtendsAnotherMayLeaveItsOperationsUnused() {
    Session session =
        Session.of(
            "check",
            "--store",
            "sqlite",
            "--workload",
            "{extends: order-history, mix: {order: 1}}");

    assertThat(session.out()).as(session.err()).contains("100% order; models");
  }

  @Test
  void orderCountsOnlyWhereTheWorkloadSaysSo() throws IOException {
    assertThat(check(WORKLOAD + "answers: {read: ordered}").err())
        .contains("disagrees: request 2, read");
  }

  @Test
  void aReadThatNeverFindsARowIsNoProofOfAgreement() throws IOException {
    assertThat(check(WORKLOAD.replace("cart = :cart", "cart = -1")).err())
        .contains("read never returned a row");
  }

  @Test
  void anErrorInASetUpFileNamesItsLineThere() throws IOException {
    Files.writeString(
        folder.resolve("schema.sql"),
        "CREATE TABLE u (cart int, item int);\n\nCREATE INDEX i ON v (cart);");

    assertThat(check(WORKLOAD).err()).containsPattern("schema.sql:3: .*no such table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      SELECT item FROM t | SELECT iten FROM t | carts.yaml:13: .*no such column: iten
      t WHERE cart = :cart | t WHERE cart = :crat | carts.yaml:13: the parameter :crat is not declared. Did you mean :cart
      add: INSERT INTO t | ad: INSERT INTO t | carts.yaml:8: .*no statement for the operation "add". Is "ad" meant
      setup: CREATE | set-up: CREATE | carts.yaml:9: unknown key "set-up". Did you mean "setup"
      setup: CREATE | laod: CREATE | carts.yaml:9: unknown key "laod". Did you mean "load"
          sql: | sqll: | carts.yaml:8: unknown key "sqll". Did you mean "sql"
      add: INSERT INTO t VALUES (:cart, :item) | add: {insert: t} | carts.yaml:10: YAML reads this statement as a block
      schema.sql | shema.sql | carts.yaml:16: there is no such file
      load: add | load: {add: item} | carts.yaml:5: add cannot be "item": write a count
      load: add | allow-writes: true | carts.yaml:5: "allow-writes" is for "data: existing"
      load: add | expect: {items: {id: cart, written-by: add, returned-by: read}} | id cannot be "cart": name a parameter that no two
      load: add | expect: {items: {id: item, written-by: add, returned-by: read, column: 2}} | carts.yaml:5: this does not hold even for one request at a time
      add: INSERT INTO t VALUES (:cart, :item) | add: {batch: [{run: SELECT 1 AS n, as: a}, 'DELETE FROM t WHERE item = :a.n']} | sent at once, so :a.n has no answer yet
      add: INSERT INTO t VALUES (:cart, :item) | add: [{run: SELECT 1 AS n, as: a}, 'DELETE FROM t WHERE item = :a.m'] | carts.yaml:10: the answer has no column "m". It has: n
      """)
  void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) throws IOException {
    Session session = check(WORKLOAD.replace(right, wrong));

    assertThat(session.exitCode()).isEqualTo(2);
    assertThat(session.err()).containsPattern(message).doesNotContain("\tat ");
  }

  @Test
  void existingDataIsGivenNoNumberOfRecordsEvenIfItsServerIsDown(@TempDir Path out)
      throws IOException {
    String workload =
        "--workload={name: mine, data: existing, mix: {ask: 1}, models: {m: {sql: {ask: SELECT 1}}}}";
    String store;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      store = "--store=jdbc:postgresql://127.0.0.1:" + closed.getLocalPort() + "/db";
    }

    assertThat(Session.of("check", workload, store).out())
        .contains("mine")
        .doesNotContain("records");
    assertThat(Session.of("run", workload, store, "--rate=10", "--out", out).out())
        .contains("mine: mine at 10/s");
  }

  @Test
  void existingDataTakesNoWriteUnlessAllowed() {
    String workload =
        "{data: existing, mix: {wipe: 1}, models: {m: {sql: {wipe: DELETE FROM users}}}";
    String url = "jdbc:postgresql://127.0.0.1:1/db";

    assertThat(Session.of("check", "--workload", workload + "}", "--store", url).err())
        .contains("this statement may write");
    assertThat(
            Session.of("check", "--workload", workload + ", allow-writes: true}", "--store", url)
                .exitCode())
        .isZero();
    assertThat(Session.of("check", "--workload", workload + "}", "--store", "sqlite").err())
        .contains("needs a store that is given by URL");
  }

  @Test
  void eachStoreRunsTheModelsThatAreWrittenForItAndChosen() {
    Session all =
        Session.of(
            "check",
            "--workload",
            "stock-orders",
            "--store",
            "sqlite",
            "--store",
            "redis",
            "--store",
            "rocksdb");
    assertThat(all.out())
        .startsWith("stock-orders: 2 trials")
        .contains("this store takes no statements");

    assertThat(Session.of("check", "order-history", "--store", "sqlite", "--model", "Joins").out())
        .startsWith("order-history: 1 trial,");
    assertThat(Session.of("check", "order-history", "--model", "join").err())
        .contains("Did you mean \"joins\"?");
  }

  @Test
  void theResolvedSuiteNeedsNoOtherFileAndGivesTheSameTrials() throws IOException {
    Plan plan =
        plan(
            "{stores: sqlite, workload: [order-history, call-records, '" + write(WORKLOAD) + "']}");
    Files.delete(folder.resolve("schema.sql"));

    Plan again = plan(new ObjectMapper().writeValueAsString(plan.resolvedSuite()));

    assertThat(again.resolvedSuite()).isEqualTo(plan.resolvedSuite());
    assertThat(again.trials()).hasSize(7);
  }

  @Test
  void sampleShowsEveryParameter() throws IOException {
    List<String> lines =
        Session.of("sample", "--workload", write(WORKLOAD), "--records", "50", "--count", "2")
            .out()
            .lines()
            .toList();

    assertThat(lines).hasSize(3).first().isEqualTo("operation,key,:cart,:item");
    assertThat(lines.get(2)).matches("(add|read),([0-4]),\\2,51");
  }

  private static Plan plan(String suite) {
    YamlReader yaml = new YamlReader(Map.of());
    return Planner.plan(
        yaml.flag("suite", "suite", suite).section(SuiteKey.keys()),
        null,
        yaml,
        Adapters.installed(),
        (recipe, settings) -> false,
        null);
  }

  private Session check(String workload) throws IOException {
    return Session.of(
        "check",
        "--statements",
        "--workload",
        write(workload),
        "--store",
        "{type: sqlite, durability: none}",
        "--records",
        "200");
  }

  private Path write(String workload) throws IOException {
    return Files.writeString(folder.resolve("carts.yaml"), workload);
  }
}
