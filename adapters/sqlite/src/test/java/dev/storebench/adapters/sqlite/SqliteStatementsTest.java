package dev.storebench.adapters.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SqliteStatementsTest {
  @TempDir Path folder;

  @Test
  void triggerRunsAndReturningGivesRowsInSqlitesTypes() throws Exception {
    try (Store store = open(Scope.OWN)) {
      Statements statements = store.statements();
      for (Statement statement :
          SqliteStatements.LANGUAGE.read(
              """
              CREATE TABLE t (n, at, flag, id, items);
              CREATE TABLE log (n);
              CREATE TRIGGER copy AFTER INSERT ON t BEGIN
                INSERT INTO log SELECT CASE WHEN new.n > 0 THEN new.n END;
                INSERT INTO log VALUES (0);
              END;
              """)) {
        statements.setUp(statement);
      }
      UUID id = new UUID(1, 2);
      Instant at = Instant.ofEpochMilli(1_700_000_000_123L);
      Bound insert =
          bound(
              "INSERT INTO t VALUES (:n, :at, :flag, :id, :items) RETURNING *",
              7L,
              at,
              true,
              id,
              List.of(Map.of("at", at), "\""));

      assertThat(statements.run(insert).values())
          .containsExactly(
              List.of(
                  7L, 1_700_000_000_123L, 1L, id.toString(), "[{\"at\":1700000000123},\"\\\"\"]"));
      assertThat(
              statements
                  .transaction(false, runner -> runner.run(bound("SELECT n FROM log")))
                  .values())
          .containsExactly(List.of(7L), List.of(0L));
      assertThat(statements.run(bound("SELECT n FROM log WHERE n > 7")))
          .isEqualTo(new Rows(List.of("n"), List.of()));
    }
  }

  @Test
  void commitThatAForeignKeyRefusesLeavesTheWriterFree() throws Exception {
    try (Store store = open(Scope.OWN)) {
      Statements statements = store.statements();
      statements.run(bound("CREATE TABLE a (id INTEGER PRIMARY KEY)"));
      statements.run(bound("CREATE TABLE b (a REFERENCES a DEFERRABLE INITIALLY DEFERRED)"));

      assertThatThrownBy(() -> statements.load(List.of(bound("INSERT INTO b VALUES (1)"))))
          .hasFieldOrPropertyWithValue("errorClass", "constraint");
      statements.load(
          List.of(bound("INSERT INTO b VALUES (2)"), bound("INSERT INTO a VALUES (2)")));
      assertThat(statements.run(bound("SELECT a FROM b")).values()).containsExactly(List.of(2L));
      store.remove();
      assertThat(statements.run(bound("SELECT name FROM sqlite_schema")).values()).isEmpty();
    }
  }

  @Test
  void transactionSentWholeLeavesNothingIfAStatementIsRefused() throws Exception {
    try (Store store = open(Scope.OWN)) {
      Statements statements = store.statements();
      statements.run(bound("CREATE TABLE t (n UNIQUE)"));
      for (String insert : List.of("INSERT", "INSERT OR ROLLBACK")) {
        Bound one = bound(insert + " INTO t VALUES (1)");

        assertThatThrownBy(() -> statements.together(List.of(one, one), true), insert)
            .hasMessageContaining("UNIQUE")
            .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
        assertThat(statements.run(bound("SELECT n FROM t")).values()).isEmpty();
      }
      List<Bound> sound = List.of(bound("INSERT INTO t VALUES (2)"), bound("SELECT n FROM t"));
      assertThat(statements.together(sound, true).get(1).values()).containsExactly(List.of(2L));
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void endlessStatementIsBrokenOffAndALongLoadIsNot() throws Exception {
    String count = "WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c %s) ";
    String fill = count + "INSERT INTO t SELECT max(n) FROM c";
    Bound read = bound(count.formatted("") + "SELECT max(n) FROM c");
    Bound write = bound(fill.formatted(""));
    try (Store store = open(Scope.OWN, Duration.ofMillis(1))) {
      Statements statements = store.statements();
      statements.setUp(bound("CREATE TABLE t (n)").statement());
      for (Bound endless : List.of(read, write)) {
        assertThatThrownBy(() -> statements.run(endless))
            .hasFieldOrPropertyWithValue("errorClass", "timeout")
            .hasFieldOrPropertyWithValue("mayHaveTakenEffect", true);
        assertThatThrownBy(
                () ->
                    statements.together(List.of(bound("INSERT INTO t VALUES (0)"), endless), true))
            .hasFieldOrPropertyWithValue("errorClass", "timeout")
            .hasFieldOrPropertyWithValue("mayHaveTakenEffect", false);
      }
      statements.setUp(bound(fill.formatted("LIMIT 100000")).statement());
      statements.load(List.of(bound(fill.formatted("LIMIT 100001"))));

      assertThat(statements.run(bound("SELECT n FROM t")).values())
          .containsExactly(List.of(100_000L), List.of(100_001L));
    }
  }

  @Test
  void failIsRefusedInEachOfItsFormsButNotAsAName() {
    for (String text :
        List.of(
            "insert or fail into t values (1), (1)",
            "UPDATE OR FAIL t SET n = 1",
            "CREATE TABLE t (n UNIQUE ON CONFLICT FAIL)",
            "CREATE TRIGGER r AFTER INSERT ON t BEGIN SELECT RAISE(FAIL, 'no'); END")) {
      assertThatThrownBy(() -> SqliteStatements.LANGUAGE.read(text), text)
          .hasMessageContaining("write ABORT");
    }
    assertThat(SqliteStatements.LANGUAGE.read("SELECT n FROM t WHERE pass OR fail")).hasSize(1);
  }

  @Test
  void readOnlyScopeIsEnforcedBySqlite() throws Exception {
    try (Store store = open(Scope.EXISTING_READ_ONLY)) {
      assertThatThrownBy(() -> store.statements().run(bound("CREATE TABLE t (n)")))
          .hasFieldOrPropertyWithValue("errorClass", "read-only");
    }
  }

  @Test
  void whatLeavesTheFileOrChangesAConnectionIsRefusedWithItsLine() {
    for (String text :
        List.of(
            "pragma cache_size = 1",
            "ATTACH 'x' AS x",
            "VACUUM main INTO 'x'",
            "BEGIN",
            "CREATE TEMP TABLE t (n)",
            "CREATE TABLE temp.t (n)")) {
      assertThatThrownBy(() -> SqliteStatements.LANGUAGE.read("SELECT 1;\n" + text), text)
          .isInstanceOf(StatementException.class)
          .hasFieldOrPropertyWithValue("line", 1);
    }
  }

  private Store open(Scope scope) throws StoreException {
    return open(scope, Duration.ofSeconds(30));
  }

  private Store open(Scope scope, Duration timeout) throws StoreException {
    StoreSettings settings = StoreSettings.of("sqlite").withServer(Map.of("foreign_keys", "on"));
    Layout layout = new Layout(List.of("field0"), Set.of(), false, scope);
    return new SqliteAdapter()
        .open(new Target(settings, folder.toString(), "storebench_a", layout, 2, timeout));
  }

  private static Bound bound(String text, Object... values) {
    return new Bound(SqliteStatements.LANGUAGE.read(text).get(0), Arrays.asList(values));
  }
}
