package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.sql.Dialect;
import dev.storebench.adapters.sql.Parsed;
import dev.storebench.adapters.sql.Refusal;
import dev.storebench.adapters.sql.SqlLanguage;
import dev.storebench.adapters.sql.Transaction;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The user's statements: those that write on the one writer, and the others on the readers. */
final class SqliteStatements implements Statements {
  static final Language LANGUAGE =
      new SqlLanguage(
          Dialect.SQLITE,
          List.of(
              new Refusal(
                  "^(?:EXPLAIN (?:QUERY PLAN )?)?(PRAGMA|SET) ",
                  "%s would change only one of the connections; write pragmas under the store's server: key"),
              new Refusal(
                  "^(ATTACH|DETACH|VACUUM (?:\\S+ )?INTO) ",
                  "%s reaches beyond storebench's database file; keep all tables in that one"),
              new Refusal(
                  "^CREATE (?:\\w+ ){1,5}TEMP \\. ",
                  "only one of the connections would see the schema temp; leave it out"),
              new Refusal(
                  "(?:(?:INSERT|UPDATE) OR|ON CONFLICT|RAISE \\() FAIL ",
                  "FAIL would keep some of the changes of a request that counts as failed; write ABORT")));

  private final Map<Statement, Parsed> parsed = new ConcurrentHashMap<>();
  private final Writer writer;
  private final Readers readers;
  private final Duration timeout;

  SqliteStatements(Writer writer, Readers readers, Duration timeout) {
    this.writer = writer;
    this.readers = readers;
    this.timeout = timeout;
  }

  @Override
  public void setUp(Statement statement) throws StoreException {
    Bound bound = new Bound(statement, List.of());
    writer.run(Writer.UNHURRIED, session -> session.run(parse(bound), bound, Writer.UNHURRIED));
  }

  @Override
  public void check(Bound sample) throws StoreException {
    writer.run(Writer.UNHURRIED, session -> session.compile(parse(sample)));
  }

  @Override
  public void load(List<Bound> batch) throws StoreException {
    writer.run(Writer.UNHURRIED, session -> runAll(session, batch, Writer.UNHURRIED));
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    return on(bound.statement().writes(), session -> session.run(parse(bound), bound, timeout));
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    return run(bound);
  }

  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    boolean writes = batch.stream().anyMatch(bound -> bound.statement().writes());
    return on(writes, session -> runAll(session, batch, timeout));
  }

  @Override
  public Rows transaction(boolean writes, Dialogue dialogue) throws StoreException {
    return on(
        writes,
        session -> {
          try (Transaction transaction = session.begin()) {
            Rows rows = dialogue.with(bound -> runUncommitted(session, bound, timeout));
            transaction.commit();
            return rows;
          }
        });
  }

  private List<Rows> runAll(Session session, List<Bound> batch, Duration limit)
      throws SQLException, StoreException {
    try (Transaction transaction = session.begin()) {
      List<Rows> answers = new ArrayList<>(batch.size());
      for (Bound bound : batch) {
        answers.add(runUncommitted(session, bound, limit));
      }
      transaction.commit();
      return answers;
    }
  }

  private Rows runUncommitted(Session session, Bound bound, Duration limit) throws StoreException {
    try {
      return session.run(parse(bound), bound, limit);
    } catch (SQLException e) {
      throw Transaction.undone(Errors.of(e));
    }
  }

  private <T> T on(boolean writes, Session.Work<T> work) throws StoreException {
    return writes ? writer.run(timeout, work) : readers.run(work);
  }

  private Parsed parse(Bound bound) {
    return parsed.computeIfAbsent(bound.statement(), Dialect.SQLITE::parse);
  }
}
