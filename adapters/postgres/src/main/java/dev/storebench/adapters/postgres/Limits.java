package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.sql.Dialect;
import dev.storebench.adapters.sql.Refusal;
import dev.storebench.adapters.sql.SqlLanguage;
import java.util.List;

/**
 * What the user's statements may not do. This catches what a statement plainly says, and not what a
 * function or a DO block does: only the account's privileges limit those.
 */
final class Limits {
  static final Language LANGUAGE =
      new SqlLanguage(
          Dialect.POSTGRES,
          List.of(
              new Refusal(
                  "(^SET|^RESET|^ALTER SYSTEM|(?<= )SET_CONFIG(?= \\()) ",
                  "%s would change a shared connection or the server; write settings under the store's server: key, or as options under its client: key"),
              new Refusal(
                  "^(PREPARE|EXECUTE|DEALLOCATE|DECLARE|FETCH|MOVE|CLOSE|LISTEN|UNLISTEN|DISCARD|LOAD) ",
                  "%s would disturb a shared connection; write the statement itself, which storebench prepares and fetches whole"),
              new Refusal(
                  " INTO (?:GLOBAL |LOCAL )?(TEMP|TEMPORARY) (?!\\(|VALUES |SELECT |AS |FROM )",
                  "only one of the connections would see what is %s; remove that word"),
              new Refusal(
                  "^COPY ", "COPY needs a file, a program or a stream; write INSERT or SELECT"),
              new Refusal(
                  "^(GRANT|REVOKE|REASSIGN|CHECKPOINT|IMPORT|SECURITY|(?:CREATE|ALTER|DROP|REINDEX|COMMENT ON) "
                      + "(?:DATABASE|SYSTEM|SCHEMA|ROLE|USER|GROUP|OWNED|DEFAULT PRIVILEGES|TABLESPACE|LANGUAGE|CAST"
                      + "|SERVER|FOREIGN|PUBLICATION|SUBSCRIPTION|EVENT TRIGGER)|(?:ALTER|DROP) EXTENSION) ",
                  "%s reaches beyond the workload's tables; remove it")));

  private static final String QUALIFIED = "\\S+ \\. ";
  private static final String ELSEWHERE =
      "this statement would change another schema; leave the schema out of the name, and it goes to storebench's own";

  /** For statements that have a schema of their own. */
  static final List<Refusal> OWN_SCHEMA =
      List.of(
          new Refusal(
              "(?:^| )(?:INTO|UPDATE|DELETE FROM|REFERENCES|INHERIT|PARTITION(?: OF)?) (?:ONLY )?"
                  + QUALIFIED,
              ELSEWHERE),
          new Refusal(
              "^(?:CREATE|ALTER) (?:(?!(?:AS|ON|ADD|ALTER|USING|RETURNS|OWNED|SET) )[\\p{L}\\w\"]+ )+\\. ",
              ELSEWHERE),
          new Refusal(
              "^(?:CREATE|ALTER) (?:\\w+ ){0,3}(?:INDEX|TRIGGER|POLICY) (?:(?!ON )\\S+ )*+ON (?:ONLY )?"
                  + QUALIFIED,
              ELSEWHERE),
          new Refusal("^CREATE (?:OR REPLACE )?RULE \\S+ AS ON \\w+ TO " + QUALIFIED, ELSEWHERE),
          new Refusal(" INHERITS \\( [^)]*\\. ", ELSEWHERE),
          new Refusal(
              "^(?:DROP|TRUNCATE|LOCK|VACUUM|ANALY[SZ]E|CLUSTER|REINDEX|REFRESH|COMMENT ON (?!COLUMN \\S+ \\. \\S+ IS )).* \\. ",
              ELSEWHERE),
          new Refusal("^ALTER .* SET SCHEMA |^CREATE EXTENSION .* SCHEMA ", ELSEWHERE),
          new Refusal(
              "^(VACUUM|ANALY[SZ]E|CLUSTER) (?:\\([^)]*\\) |(?:FULL|FREEZE|VERBOSE|ANALY[SZ]E) )*$",
              "%s would work on the whole database; name a table, or leave it to storebench, which does so after loading"));

  private Limits() {}
}
