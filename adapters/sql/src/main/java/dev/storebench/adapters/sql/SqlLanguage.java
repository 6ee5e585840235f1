package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The SQL of one store. */
public final class SqlLanguage implements Language {
  private static final List<Refusal> EVERYWHERE =
      List.of(
          new Refusal(
              "^(BEGIN|START|COMMIT|END|ROLLBACK|ABORT|SAVEPOINT|RELEASE) ",
              "%s would disturb a shared connection; remove it, and list an operation's statements under transaction:"),
          new Refusal(
              "^CREATE (?:OR REPLACE )?(?:GLOBAL |LOCAL )?(TEMP|TEMPORARY) ",
              "only one of the connections would see what is %s; remove that word"));

  private final Dialect dialect;
  private final List<Refusal> refusals;

  /** Transaction control and temporary tables are refused in any case. */
  public SqlLanguage(Dialect dialect, List<Refusal> refusals) {
    this.dialect = dialect;
    this.refusals = Stream.concat(EVERYWHERE.stream(), refusals.stream()).toList();
  }

  @Override
  public List<String> names() {
    return List.of(dialect.name().toLowerCase(Locale.ROOT), "sql");
  }

  @Override
  public List<Statement> read(String text) {
    List<Statement> statements = new ArrayList<>();
    for (Parsed parsed : dialect.split(text)) {
      Optional<String> refusal = Refusal.first(refusals, parsed);
      if (refusal.isPresent()) {
        throw new StatementException(parsed.statement().line(), refusal.get());
      }
      statements.add(parsed.statement());
    }
    return statements;
  }

  @Override
  public boolean answersWithinTransaction() {
    return true;
  }

  @Override
  public boolean sendsTransactionsWhole() {
    return true;
  }
}
