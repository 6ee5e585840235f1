package dev.storebench.adapters.cassandra;

import static dev.storebench.adapters.cassandra.Script.bound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** The user's CQL, on a node that another test has started. */
abstract class CassandraStatementsContract {
  private static final String SHOP =
      """
      CREATE TABLE carts (id int PRIMARY KEY, owner text, items set<text>, steps list<int>);
      CREATE TABLE totals (id int PRIMARY KEY, n counter);
      """;
  private static final String ADD = "UPDATE carts SET items = items + {:item} WHERE id = :cart";
  private static final String COUNT = "UPDATE totals SET n = n + :n WHERE id = :id";
  private static final String ITEMS = "SELECT items FROM carts WHERE id = :id";

  abstract SecuredNode node();

  @Test
  void statementsBindEveryTypeAndTakeBackWhatTheyGave() throws Exception {
    Script script =
        own(node().admin(""))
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
        node()
            .run(
                "SELECT writetime(ratio), toJson(stock) FROM "
                    + node().namespace()
                    + ".kinds WHERE k = 2")
            .get(0);
    assertThat(stored.getLong(0)).isEqualTo(1_738_281_600_000_000L);
    assertThat(stored.getString(1)).isEqualTo("{\"8\": {\"city\": \"Rome\", \"zip\": 1}}");
  }

  @Test
  void statementsPageConditionAndBatch() throws Exception {
    Script script =
        own(node().admin("").withClient(Map.of("basic.request.page-size", "2"))).setUp(SHOP);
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
    Script script = own(node().admin("")).setUp(SHOP);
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
        own(node().admin(""))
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
        " WHERE keyspace_name = '" + node().namespace() + "' AND table_name IN ('carts', 'totals')";
    assertThat(node().run("SELECT mebibytes FROM system_views.disk_usage" + ours))
        .map(row -> row.getLong(0))
        .containsExactly(1L, 1L);
    assertThat(node().run("SELECT memtable_flush_period_in_ms FROM system_schema.tables" + ours))
        .map(row -> row.getInt(0))
        .containsExactly(0, 3_600_000);
    assertThat(script.store().usage().toString()).contains("too coarse");
    assertThat(script.store().describe().settings())
        .contains(
            new Profile.Setting("client advanced.retry-policy.class", NoRetries.class.getName()));
  }

  @Test
  void statementsStayOutOfTheUrlsKeyspaceUnlessTheDataIsExisting() throws Exception {
    node()
        .run(
            "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
    node().run("CREATE TABLE shop.carts (id int PRIMARY KEY, items set<text>)");
    own(node().admin("/shop")).setUp(SHOP).run(ADD, "ours", 1L);
    new Script(node().open(node().admin("/shop"), scoped(Scope.EXISTING))).run(ADD, "theirs", 1L);
    Script reader =
        new Script(node().open(node().admin("/shop"), scoped(Scope.EXISTING_READ_ONLY)));
    assertFailed(() -> reader.run(ADD, "never", 1L), "read-only");
    assertThat(reader.column(ITEMS, 1L)).containsExactly(List.of("theirs"));
    assertThat(reader.store().describe().copies()).isEqualTo(1);

    Store cleaner = node().open(node().admin("/shop"), scoped(Scope.NONE));
    assertThat(cleaner.namespaces()).containsExactly(node().namespace());
    assertThat(keyspaces()).anyMatch(name -> name.startsWith(node().namespace() + "__"));
    cleaner.remove();
    assertThat(keyspaces()).noneMatch(name -> name.startsWith(node().namespace() + "__"));
    assertThat(node().tables("shop")).containsExactly("carts");

    Store confined = node().open(node().bench("/theirs"), scoped(Scope.OWN));
    assertFailed(confined::create, "CREATE ON ALL KEYSPACES");
    confined.remove();
  }

  @Test
  void preparationOutlastsTheRequestTimeOutBeforeTheMeasurementAndNotInIt() throws Exception {
    own(node().admin("")).setUp(SHOP);
    Script hasty =
        new Script(node().open(node().admin(""), scoped(Scope.OWN), Duration.ofMillis(300)));
    FutureTask<Boolean> check =
        new FutureTask<>(
            () -> {
              hasty.store().statements().check(bound(ADD, "a", 1L));
              return true;
            });
    node().nodes.signal("STOP");
    try {
      new Thread(check).start();
      for (int i = 0; i < 3; i++) {
        assertFailed(() -> hasty.run(ITEMS, 1L), "timed out after PT0.3S");
      }
    } finally {
      node().nodes.signal("CONT");
    }
    check.get();

    node().nodes.signal("STOP");
    try {
      assertThat(catchThrowableOfType(StoreException.class, () -> hasty.run(ADD, "a", 1L)))
          .hasMessageContaining("timed out after PT0.3S");
    } finally {
      node().nodes.signal("CONT");
    }
  }

  private static void assertFailed(ThrowingCallable call, String cause) {
    StoreException error = catchThrowableOfType(StoreException.class, call);
    assertThat(error).hasMessageContaining(cause);
    assertThat(error.mayHaveTakenEffect()).isFalse();
  }

  private Script own(StoreSettings settings) throws StoreException {
    return new Script(node().created(settings, scoped(Scope.OWN)));
  }

  private static Layout scoped(Scope scope) {
    return new Layout(List.of("a", "b"), Set.of(), false, scope);
  }

  private List<String> keyspaces() {
    return node().run("SELECT keyspace_name FROM system_schema.keyspaces").stream()
        .map(row -> row.getString(0))
        .toList();
  }
}
