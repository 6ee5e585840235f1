package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CqlLanguageTest {
  private final Language language = new CqlLanguage();

  @Test
  void splitsOnlyAtSemicolonsOutsideQuotesCommentsAndBatches() {
    String text =
        """
        -- one; :no
        SELECT "a;:b" FROM t WHERE k = 'it''s; :no' AND v = :v;; // two; it's
        /* three;
           ' */ INSERT INTO t (k) VALUES ($$ '; :no $$);
        begin batch
          UPDATE t SET v = :w.from WHERE k = :k;
          DELETE FROM t WHERE k = :k AND c IN :lines.product.all;
        apply batch -- the end""";
    for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"))) {
      assertThat(language.read(saved))
          .extracting(Statement::line, Statement::parameters, Statement::writes)
          .containsExactly(
              tuple(1, List.of("v"), false),
              tuple(3, List.of(), true),
              tuple(4, List.of("w.from", "k", "lines.product.all"), true));
    }
    assertThat(language.read(text).get(1).text())
        .isEqualTo("INSERT INTO t (k) VALUES ($$ '; :no $$)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT * FROM t WHERE k IN :a LIMIT :b        | SELECT * FROM ks.t WHERE k IN ? LIMIT ?
          SELECT * FROM other.t                         | SELECT * FROM other.t
          UPDATE t SET m = {'a':true} WHERE k=:a        | UPDATE ks.t SET m = {'a':true} WHERE k=?
          UPDATE t SET s = s + {:a}, l = [:a, 1] + l    | UPDATE ks.t SET s = s + ?, l = ? + l
          UPDATE "T" SET m[:a] = :b, u = {a: :b}        | UPDATE ks."T" SET m[?] = ?, u = ?
          UPDATE t SET u = {a: :a, b:now()}             | UPDATE ks.t SET u = {a: ?, b:now()}
          DELETE v FROM KS.t                            | DELETE v FROM KS.t
          TRUNCATE TABLE t                              | TRUNCATE TABLE ks.t
          CREATE TYPE IF NOT EXISTS u (a int)           | CREATE TYPE IF NOT EXISTS ks.u (a int)
          CREATE CUSTOM INDEX i ON t (v)                | CREATE CUSTOM INDEX i ON ks.t (v)
          DROP INDEX IF EXISTS i                        | DROP INDEX IF EXISTS ks.i
          CREATE MATERIALIZED VIEW v AS SELECT * FROM t | CREATE MATERIALIZED VIEW ks.v AS SELECT * FROM ks.t
          """)
  void namesGetTheKeyspaceAndParametersBecomeMarkers(String written, String sent) throws Exception {
    assertThat(Translation.of(Script.statement(written), "ks", Scope.OWN).cql())
        .isEqualTo(sent.replace("ks.", "\"ks\"."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE t SET v = 1 WHERE k in :keys                        | true  | false
          DELETE FROM t WHERE k IN (1, 2)                            | true  | false
          BEGIN UNLOGGED BATCH DELETE FROM t WHERE k = 1 APPLY BATCH | true  | false
          BEGIN BATCH DELETE FROM t WHERE k IN (1, 2) APPLY BATCH    | false | false
          INSERT INTO t (k, "in") VALUES (now(), 'in')               | false | false
          SELECT v, TTL(v), toJson(v) FROM t WHERE k IN (now())      | false | false
          SELECT COUNT(*) FROM t                                     | false | true
          SELECT k, cast(ks.mine(v) AS int) FROM t                   | false | true
          SELECT k FROM t GROUP BY k                                 | false | true
          """)
  void outlineTellsWritesWithoutALogAndAggregates(
      String cql, boolean unlogged, boolean aggregates) {
    assertThat(Outline.of(Lexer.tokens(cql)))
        .extracting(Outline::unlogged, Outline::aggregates)
        .containsExactly(unlogged, aggregates);
  }

  @Test
  void literalIsPutTogetherFromItsConstantsAndParameters() throws Exception {
    Statement statement =
        Script.statement("UPDATE t SET m = {:k::v, 'it''s': [-1.5, :k], F: (:v, true)}");
    assertThat(Translation.of(statement, "ks", Scope.OWN).markers())
        .map(marker -> marker.term().of(List.of("key", 7L)))
        .containsExactly(
            Map.of("key", 7L, "it's", List.of("-1.5", "key"), "f", List.of(7L, "true")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          USE other                             | USE is refused
          drop keyspace other                   | drop keyspace is refused
          ALTER SCHEMA other WITH x = 1         | ALTER SCHEMA is refused
          CREATE ROLE r                         | CREATE ROLE is refused
          GRANT ALL ON ALL KEYSPACES TO r       | GRANT is refused
          SELECT * FROM t WHERE k = 'a          | a string is never closed
          SELECT * FROM t /* a                  | a comment is never closed
          SELECT * FROM t WHERE k IN (1; SELECT | ( is never closed
          SELECT * FROM t WHERE k IN (1]        | closes no bracket
          SELECT * FROM t WHERE k = ?           | write :name
          SELECT * FROM t WHERE k = : a         | write :name
          SELECT * FROM t WHERE k = :a.b.c.d    | too many parts
          SELECT * FROM :table                  | a name must follow FROM
          SELECT 1                              | names no table
          CREATE TABLE                          | ends too soon
          BEGIN BATCH DELETE FROM t;            | APPLY BATCH
          """)
  void badTextIsRefusedWithItsLine(String text, String cause) {
    StatementException error =
        catchThrowableOfType(StatementException.class, () -> language.read("\n\n" + text));
    assertThat(error).hasMessageContaining(cause);
    assertThat(error.line()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO other.t (k) VALUES (1)",
        "UPDATE \"KS\" . t SET v = 1",
        "BEGIN BATCH DELETE FROM t; DELETE FROM other/**/.t; APPLY BATCH",
        "TRUNCATE other.t",
        "DROP TABLE IF EXISTS other.t",
        "CREATE INDEX ON other.t (v)",
        "CREATE OR REPLACE FUNCTION other.f ()"
      })
  void writeToAnotherKeyspaceIsRefusedUnlessTheDataIsExistingAndWritable(String cql)
      throws Exception {
    Statement statement = Script.statement(cql);
    assertThatThrownBy(() -> Translation.of(statement, "ks", Scope.OWN))
        .hasMessageContaining("outside storebench's own keyspace");
    assertThatThrownBy(() -> Translation.of(statement, "ks", Scope.EXISTING_READ_ONLY))
        .hasMessageContaining("allow-writes");
    assertThat(Translation.of(statement, "ks", Scope.EXISTING).cql()).containsAnyOf("other", "KS");
  }
}
