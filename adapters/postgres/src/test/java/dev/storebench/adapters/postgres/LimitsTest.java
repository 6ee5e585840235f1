package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.api.StoreException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "begin", "START TRANSACTION", "SET search_path = public",
            "SELECT pg_catalog.set_config('a', 'b', false)",
        "ALTER SYSTEM SET fsync = off", "DROP DATABASE shop", "drop schema public cascade",
            "DROP OWNED BY me",
        "COPY t TO PROGRAM 'true'", "CREATE TEMP TABLE t (n int)", "SELECT 1 INTO TEMP t",
            "LISTEN a",
        "GRANT ALL ON t TO PUBLIC", "CREATE ROLE r"
      })
  void whatDisturbsTheConnectionOrTheServerIsRefusedAnywhere(String text) {
    assertThatThrownBy(() -> Limits.LANGUAGE.read(text)).isInstanceOf(StatementException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO public.t VALUES (1)",
        "UPDATE ONLY \"public\" . t SET n = 1",
        "WITH d AS (DELETE FROM public.t RETURNING *) TABLE d",
        "SELECT 1 INTO public.t",
        "CREATE TABLE IF NOT EXISTS public.t (n int)",
        "CREATE VIEW \"public\".v AS SELECT 1",
        "CREATE TABLE t (n int REFERENCES public.u)",
        "CREATE TABLE t PARTITION OF public.u DEFAULT",
        "CREATE TABLE t () INHERITS (u, public.v)",
        "CREATE UNIQUE INDEX ON public.t (n)",
        "CREATE TRIGGER g AFTER INSERT ON public.t EXECUTE FUNCTION f()",
        "ALTER TABLE public.t ADD n int",
        "ALTER TABLE t SET SCHEMA public",
        "DROP TABLE t, public.u",
        "TRUNCATE public.t",
        "VACUUM FULL",
        "ANALYZE",
        "COMMENT ON COLUMN public.t.n IS 'a'"
      })
  void changeToAnotherSchemaIsRefusedOnlyInAnOwnOne(String text) throws Exception {
    Statement statement = Limits.LANGUAGE.read(text).get(0);

    assertThatThrownBy(() -> new Calls(Scope.OWN).parse(statement))
        .isInstanceOf(StoreException.class);
    assertThat(new Calls(Scope.EXISTING).parse(statement).statement()).isEqualTo(statement);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO t AS a SELECT p.n FROM public.p p ON CONFLICT (n) DO UPDATE SET n = a.n + excluded.n",
        "DELETE FROM t WHERE t.id = (SELECT u.id FROM t u FOR UPDATE OF u SKIP LOCKED) RETURNING t.id",
        "INSERT INTO temp (n) VALUES (1.5)",
        "SELECT sum(n) OVER (PARTITION BY t.k) FROM t",
        "CREATE VIEW v AS SELECT \"t\".n, t.k FROM t JOIN u ON t.k = u.k",
        "CREATE TABLE t (v public.vector, n numeric DEFAULT 0.5)",
        "ALTER TABLE t ADD n numeric DEFAULT 0.5",
        "CREATE INDEX i ON t USING gin (n public.gin_trgm_ops)",
        "COMMENT ON COLUMN t.n IS 'a'",
        "ANALYZE t",
        "CREATE TRIGGER g AFTER UPDATE ON t FOR EACH ROW WHEN (old.n < new.n) EXECUTE FUNCTION public.f()",
        "CREATE SEQUENCE s OWNED BY t.n",
        "CREATE FUNCTION f(int) RETURNS int RETURN $1 + 1"
      })
  void ordinaryStatementsPass(String text) throws Exception {
    Statement statement = Limits.LANGUAGE.read(text).get(0);

    assertThat(new Calls(Scope.OWN).parse(statement).statement().text()).isEqualTo(text);
  }
}
