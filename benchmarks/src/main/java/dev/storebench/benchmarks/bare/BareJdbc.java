package dev.storebench.benchmarks.bare;

import dev.storebench.adapters.api.Target;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** Prepared statements in autocommit, on connections that each thread keeps for itself. */
final class BareJdbc implements Driver {
  private final List<Connection> connections = new ArrayList<>();
  private final Target target;
  private final String url;
  private final Properties properties;
  private final boolean sqlite;

  private BareJdbc(Target target, String url, Properties properties) {
    this.target = target;
    this.url = url;
    this.properties = properties;
    sqlite = url.startsWith("jdbc:sqlite:");
  }

  static Driver postgres(Target target) {
    return new BareJdbc(target, target.location(), new Properties());
  }

  /** With the adapter's pragmas. */
  static Driver sqlite(Target target) {
    long half = target.settings().memoryBytes() / 2;
    SQLiteConfig config = new SQLiteConfig();
    config.setGetGeneratedKeys(false);
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
    config.setPragma(SQLiteConfig.Pragma.MMAP_SIZE, Long.toString(half));
    config.setCacheSize((int) -(half / 1024 / (target.connections() + 1)));
    String url = "jdbc:sqlite:" + Path.of(target.location(), "storebench.db").toUri();
    return new BareJdbc(target, url, config.toProperties());
  }

  @Override
  public Calls connect() throws SQLException {
    Connection reader = open();
    // The adapter gives SQLite's writes a connection of their own.
    Connection writer = sqlite ? open() : reader;
    List<String> fields = target.layout().fields();
    String where = " WHERE \"$key\" = ?";
    PreparedStatement select =
        reader.prepareStatement(
            "SELECT " + String.join(", ", fields) + " FROM " + target.namespace() + where);
    List<PreparedStatement> updates = new ArrayList<>();
    for (String field : fields) {
      updates.add(
          writer.prepareStatement(
              "UPDATE " + target.namespace() + " SET " + field + " = ?" + where));
    }
    return new Calls() {
      @Override
      public boolean read(Call call) throws SQLException {
        bindKey(select, 1, call);
        try (ResultSet row = select.executeQuery()) {
          boolean found = row.next();
          for (int column = 1; found && column <= fields.size(); column++) {
            found = row.getBytes(column) != null;
          }
          return found;
        }
      }

      @Override
      public boolean update(Call call) throws SQLException {
        PreparedStatement update = updates.get(call.field);
        update.setBytes(1, call.value);
        bindKey(update, 2, call);
        return update.executeUpdate() == 1;
      }
    };
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
  }

  private Connection open() throws SQLException {
    Connection connection = DriverManager.getConnection(url, properties);
    connections.add(connection);
    return connection;
  }

  private void bindKey(PreparedStatement statement, int place, Call call) throws SQLException {
    if (sqlite) {
      statement.setBytes(place, call.key);
    } else {
      statement.setString(place, call.text);
    }
  }
}
