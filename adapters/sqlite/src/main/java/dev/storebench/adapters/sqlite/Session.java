package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Sweeper;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.sql.Parsed;
import dev.storebench.adapters.sql.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** One connection with its prepared statements, for one thread at a time. */
final class Session {
  static final Fields NO_FIELDS = new Fields(0, 0);

  /** Something to do on a connection. */
  interface Work<T> {
    T on(Session session) throws SQLException, StoreException;
  }

  private record Shape(Sql sql, Fields fields) {}

  private final Target target;
  private final Connection connection;
  private final Map<Shape, PreparedStatement> prepared = new HashMap<>();
  private final Map<Parsed, PreparedStatement> users = new HashMap<>();
  private final Map<String, PreparedStatement> byText = new HashMap<>();
  private final Deadline deadline = new Deadline();

  Session(Target target, Connection connection) {
    this.target = target;
    this.connection = connection;
  }

  static Session open(Target target) throws StoreException {
    Map<Pragma, String> pragmas = Pragma.of(target);
    if (file(target).toFile().length() > 0) {
      // It belongs to the file, and setting it again would wait for the writer.
      pragmas.remove(Pragma.AUTO_VACUUM);
    }
    SQLiteConfig config = new SQLiteConfig();
    // Or the driver follows each insert with a query for the row's id.
    config.setGetGeneratedKeys(false);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    Path folder = Path.of(target.location());
    try {
      Files.createDirectories(folder);
      // As a URI, so that a question mark in the path is not read as the start of options.
      String url = "jdbc:sqlite:" + file(target).toUri();
      Session session = new Session(target, config.createConnection(url));
      session.configure(pragmas);
      return session;
    } catch (IOException | SQLException e) {
      throw StoreException.failed("open", "cannot open SQLite in " + folder + ": " + e, e);
    }
  }

  /** SQLite has no schemas, so a namespace in which statements make tables has a file to itself. */
  static Path file(Target target) {
    boolean own = target.layout().statements() == Scope.OWN;
    return Path.of(target.location(), (own ? target.namespace() : "storebench") + ".db");
  }

  private void configure(Map<Pragma, String> pragmas) throws SQLException {
    try {
      for (Map.Entry<Pragma, String> pragma : pragmas.entrySet()) {
        execute("PRAGMA " + pragma.getKey().label() + " = " + pragma.getValue());
      }
      if (target.layout().statements() != Scope.NONE) {
        deadline.watch(connection);
      }
      if (target.layout().statements() == Scope.EXISTING_READ_ONLY) {
        execute(Sql.QUERY_ONLY);
      }
    } catch (SQLException e) {
      close();
      throw e;
    }
  }

  /** Runs a statement without parameters. */
  void execute(Sql sql) throws SQLException {
    execute(sql.text(target, target.layout().all()));
  }

  private void execute(String text) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(text);
    }
  }

  void copyInto(Path file) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(Sql.BACK_UP.text(target, NO_FIELDS))) {
      statement.setString(1, file.toString());
      statement.execute();
    }
  }

  String pragma(Pragma pragma) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("PRAGMA " + pragma.label())) {
      row.next();
      return row.getString(1);
    }
  }

  DatabaseMetaData metadata() throws SQLException {
    return connection.getMetaData();
  }

  /** Runs {@link Sql#READ} or {@link Sql#SCAN}. */
  void query(Sql sql, Request request, Reply reply) throws SQLException {
    Fields fields = request.readFields();
    PreparedStatement statement = prepare(sql, fields);
    statement.setBytes(1, request.key().toArray());
    if (sql == Sql.SCAN) {
      statement.setInt(2, request.limit());
    }
    try (ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        if (sql == Sql.SCAN) {
          byte[] key = rows.getBytes(fields.count() + 1);
          reply.record(key, 0, key.length);
        } else {
          reply.record(request.key());
        }
        for (int column = 0; column < fields.count(); column++) {
          reply.field(fields.from() + column, rows.getBytes(column + 1));
        }
      }
    }
  }

  /** Binds the fields, the key and any ttl, and returns how many rows changed. */
  int write(Sql sql, Request request, Fields fields) throws SQLException {
    PreparedStatement statement = prepare(sql, fields);
    for (int column = 0; column < fields.count(); column++) {
      statement.setBytes(column + 1, request.value(fields.from() + column).toArray());
    }
    statement.setBytes(fields.count() + 1, request.key().toArray());
    if (target.layout().expires() && (sql == Sql.INSERT || sql == Sql.UPSERT)) {
      statement.setInt(fields.count() + 2, request.ttlSeconds());
    }
    return statement.executeUpdate();
  }

  /** Deletes a batch of expired rows, and returns how many. */
  int sweep() throws SQLException {
    PreparedStatement statement = prepare(Sql.SWEEP, NO_FIELDS);
    statement.setInt(1, Sweeper.BATCH);
    return statement.executeUpdate();
  }

  int append(Request request) throws SQLException {
    PreparedStatement statement = keyed(Sql.APPEND, request);
    statement.setLong(2, request.timeMillis());
    statement.setLong(3, request.itemId());
    statement.setBytes(4, request.item().toArray());
    return statement.executeUpdate();
  }

  void range(Request request, Reply reply) throws SQLException {
    PreparedStatement statement = keyed(Sql.RANGE, request);
    statement.setLong(2, request.timeMillis());
    statement.setLong(3, request.untilMillis());
    statement.setInt(4, request.limit());
    try (ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        byte[] value = rows.getBytes(3);
        reply.item(rows.getLong(1), rows.getLong(2), value, 0, value.length);
      }
    }
  }

  int increment(Request request) throws SQLException {
    PreparedStatement statement = keyed(Sql.INCREMENT, request);
    statement.setLong(2, request.amount());
    return statement.executeUpdate();
  }

  long total(Request request) throws SQLException {
    try (ResultSet row = keyed(Sql.TOTAL, request).executeQuery()) {
      return row.next() ? row.getLong(1) : 0;
    }
  }

  /** Writes the batch in one transaction, which closing the session rolls back if this fails. */
  void load(Sql sql, List<Request> batch) throws SQLException {
    connection.setAutoCommit(false);
    for (Request request : batch) {
      if (sql == Sql.APPEND) {
        append(request);
      } else {
        write(sql, request, target.layout().all());
      }
    }
    connection.setAutoCommit(true);
  }

  /** Has SQLite judge one of the user's statements, without running it. */
  Parsed compile(Parsed parsed) throws SQLException {
    connection.prepareStatement(parsed.jdbc()).close();
    return parsed;
  }

  /** Runs one of the user's statements, and breaks it off at the limit. */
  Rows run(Parsed parsed, Bound bound, Duration limit) throws SQLException, StoreException {
    PreparedStatement statement = users.get(parsed);
    if (statement == null) {
      statement = connection.prepareStatement(parsed.jdbc());
      users.put(parsed, statement);
    }
    deadline.arm(limit);
    try {
      Values.bind(statement, parsed.arguments(bound));
      Rows rows = statement.execute() ? Values.CELLS.fetch(statement.getResultSet()) : Rows.NONE;
      deadline.requireUnstruck();
      return rows;
    } catch (SQLException e) {
      // After most errors the driver has finalized it.
      users.remove(parsed);
      statement.close();
      throw e;
    } finally {
      deadline.disarm();
    }
  }

  Transaction begin() throws SQLException {
    return new Transaction(connection);
  }

  /** Drops every table and view in the file, and returns the statements that did so. */
  Rows dropAll() throws SQLException {
    execute(Sql.IGNORE_FOREIGN_KEYS);
    Rows drops = Values.CELLS.fetch(prepare(Sql.DROPS, NO_FIELDS).executeQuery());
    for (List<@Nullable Object> drop : drops.values()) {
      execute(String.valueOf(drop.get(0)));
    }
    return drops;
  }

  boolean isOpen() {
    try {
      return !connection.isClosed();
    } catch (SQLException e) {
      return false;
    }
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException("cannot close SQLite in " + target.location(), e);
    }
  }

  private PreparedStatement keyed(Sql sql, Request request) throws SQLException {
    PreparedStatement statement = prepare(sql, NO_FIELDS);
    statement.setBytes(1, request.key().toArray());
    return statement;
  }

  /** A statement that lasts as long as the session. */
  PreparedStatement prepare(String text) throws SQLException {
    PreparedStatement statement = byText.get(text);
    if (statement == null) {
      statement = connection.prepareStatement(text);
      byText.put(text, statement);
    }
    return statement;
  }

  private PreparedStatement prepare(Sql sql, Fields fields) throws SQLException {
    Shape shape = new Shape(sql, fields);
    PreparedStatement statement = prepared.get(shape);
    if (statement == null) {
      statement = connection.prepareStatement(sql.text(target, fields));
      prepared.put(shape, statement);
    }
    return statement;
  }
}
