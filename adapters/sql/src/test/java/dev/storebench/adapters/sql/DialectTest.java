package dev.storebench.adapters.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DialectTest {
  @ParameterizedTest
  @EnumSource
  void scriptSplitsAtSemicolonsOutsideQuotesAndComments(Dialect dialect) {
    String script =
        "\uFEFF-- it's; :a\r\nSELECT ';:b''c', \"c;:d\" /* ; :e */, :f.g, :h, :f.g;;\r\n\r\n"
            + "DELETE FROM t -- done; ";

    assertThat(dialect.split(script))
        .map(Parsed::statement)
        .containsExactly(
            new Statement(
                "SELECT ';:b''c', \"c;:d\" /* ; :e */, :f.g, :h, :f.g",
                1,
                List.of("f.g", "h"),
                false),
            new Statement("DELETE FROM t", 3, List.of(), true));
  }

  @Test
  void repeatedParameterFillsEachOfItsPlaces() {
    Parsed parsed = Dialect.POSTGRES.split("SELECT :a?:b, '?', :a::int").get(0);

    assertThat(parsed.jdbc()).isEqualTo("SELECT  ? ?? ? , '?',  ? ::int");
    assertThat(parsed.arguments(new Bound(parsed.statement(), List.of(1L, 2L))))
        .containsExactly(1L, 2L, 1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          POSTGRES | SELECT x::text, :a::int, f(n := :b)                          | a b
          POSTGRES | SELECT v[1:n], v[lo:hi], v[f(1):n], v[:a], v[:b : :c], v[:d:n] | a b c d
          POSTGRES | SELECT ARRAY[:a,:b, CASE WHEN x THEN :c END] LIMIT:d          | a b c d
          POSTGRES | SELECT $$ :x; ' $$, $t$ $$ :y; $t$, a$b$, :a                  | a
          POSTGRES | SELECT E'\\\\'':x;\\'', '\\', :a                              | a
          POSTGRES | SELECT /* /* :x; */ :y; */ json_object('k':v), :a             | a
          POSTGRES | CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; SELECT :a; END | a
          POSTGRES | CREATE RULE r AS ON INSERT TO t DO (SELECT 1; SELECT :a)      | a
          SQLITE   | SELECT [a;:x], `b;:y`, /* /* */ :a.b.c                        | a.b.c
          SQLITE   | CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; SELECT :a; END | a
          """)
  void parametersAreToldFromTheirLookalikes(Dialect dialect, String text, String parameters) {
    List<Parsed> statements = dialect.split(text + "; SELECT 1");

    assertThat(statements).hasSize(2);
    assertThat(String.join(" ", statements.get(0).statement().parameters())).isEqualTo(parameters);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          false | (select 'insert into', "update", t.delete, updated from t) union values (1)
          false | WITH a AS (SELECT replace(x, 'a', 'b') FROM t) SELECT * FROM a
          true  | WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a
          true  | with a as (delete from t returning *) select * from a
          true  | SELECT * FROM t FOR NO KEY UPDATE
          true  | SELECT * FROM t FOR SHARE
          true  | SELECT * INTO u FROM t
          true  | SELECT nextval('s')
          true  | CALL p()
          """)
  void onlyAPlainQueryCountsAsARead(boolean writes, String text) {
    assertThat(Dialect.POSTGRES.split(text).get(0).statement().writes()).isEqualTo(writes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SQLITE   | SELECT 'a                 | quote ' that opens here is never closed
          POSTGRES | SELECT $a$ b $$           | quote $a$ that opens here is never closed
          POSTGRES | SELECT /* /* */ 1         | comment is never closed
          POSTGRES | SELECT (1; SELECT 2       | ( is never closed
          SQLITE   | SELECT 1)                 | ) closes nothing
          SQLITE   | SELECT ?                  | as :name, not as ?
          SQLITE   | SELECT @a                 | as :name, not as @a
          POSTGRES | SELECT $1                 | as :name, not as $1
          POSTGRES | SELECT :größe             | :größe is no parameter
          SQLITE   | SELECT :a.b.c.d           | up to three parts
          SQLITE   | CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; | BEGIN has no end
          """)
  void malformedTextIsRefusedWithItsLine(Dialect dialect, String text, String cause) {
    assertThatThrownBy(() -> dialect.split("SELECT '\n';\n" + text))
        .hasMessageContaining(cause)
        .hasFieldOrPropertyWithValue("line", 2);
  }

  @ParameterizedTest
  @EnumSource
  void longLiteralNeedsNoDeepStack(Dialect dialect) {
    assertThat(dialect.split("SELECT '" + "a''".repeat(200_000) + "'")).hasSize(1);
  }
}
