package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Target;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a server promises to sessions like ours, read back from it. */
final class ServerState {
  private static final List<String> SHOWN =
      List.of(
          "fsync",
          "synchronous_commit",
          "synchronous_standby_names",
          "wal_sync_method",
          "full_page_writes",
          "data_checksums",
          "shared_buffers",
          "effective_cache_size",
          "max_wal_size",
          "checkpoint_timeout",
          "autovacuum",
          "max_connections",
          "default_transaction_isolation");

  private static final Pattern STANDBYS =
      Pattern.compile("(?i)(?:any|first)?\\s*(\\d{1,9})\\s*\\(");

  private final Map<String, String> values;
  private final boolean unlogged;

  ServerState(Map<String, String> values, boolean unlogged) {
    this.values = values;
    this.unlogged = unlogged;
  }

  static Profile describe(Connection connection, Target target, Endpoint endpoint, Schema schema)
      throws SQLException {
    Set<String> names = new LinkedHashSet<>(SHOWN);
    names.addAll(Configuration.parameters(target.settings()).keySet());
    ServerState state =
        new ServerState(
            read(connection, schema, names),
            Client.column(connection, schema.text(schema.persistence())).contains("u"));
    List<Profile.Setting> settings = new ArrayList<>();
    names.forEach(name -> settings.add(new Profile.Setting(name, state.values.get(name))));
    settings.add(new Profile.Setting("tables", state.unlogged ? "unlogged" : "logged"));
    boolean encrypted = Client.column(connection, schema.text(Sql.ENCRYPTED)).contains("true");
    settings.add(new Profile.Setting("client TLS", endpoint.tls(encrypted)));
    settings.addAll(endpoint.settings(target.timeout()));
    DatabaseMetaData versions = connection.getMetaData();
    return new Profile(
        "PostgreSQL " + versions.getDatabaseProductVersion().replaceAll(" .*", ""),
        "pgJDBC " + versions.getDriverVersion(),
        state.durability(),
        state.copies(),
        state.promise(target.settings().replication().topology() != null),
        settings);
  }

  private static Map<String, String> read(Connection connection, Schema schema, Set<String> names)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(schema.text(Sql.SETTINGS))) {
      statement.setObject(1, names.toArray(String[]::new));
      Map<String, String> values = new HashMap<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          values.put(rows.getString(1), rows.getString(2));
        }
      }
      return values;
    }
  }

  @Nullable Durability durability() {
    if (unlogged) {
      return Durability.NONE;
    }
    if (isOff("fsync") || isOff("synchronous_commit")) {
      return Durability.ASYNC;
    }
    boolean told = values.containsKey("fsync") && values.containsKey("synchronous_commit");
    return told ? Durability.SYNC : null;
  }

  @Nullable Integer copies() {
    String commit = values.get("synchronous_commit");
    String standbys = values.get("synchronous_standby_names");
    if (unlogged || "off".equals(commit) || "local".equals(commit) || "".equals(standbys)) {
      return 1;
    }
    if (commit == null || standbys == null) {
      return null;
    }
    Matcher number = STANDBYS.matcher(standbys.strip());
    return 1 + (number.lookingAt() ? Integer.parseInt(number.group(1)) : 1);
  }

  /** Patroni waits for no more standbys than it has, but always for one. */
  String promise(boolean patroni) {
    Durability durability = durability();
    if (durability == null) {
      return "The server does not say whether an acknowledged write is on disk.";
    }
    Integer copies = copies();
    String others = copies == null || copies == 1 ? "" : ", and is on " + copies + " nodes";
    if (patroni && copies != null && copies != 2) {
      others += copies == 1 ? " of the primary alone" : " (as few as 2 while nodes are down)";
    }
    return switch (durability) {
      case NONE -> "The tables are unlogged: a crash of the server empties them.";
      case SYNC -> "An acknowledged write is synced to the write-ahead log" + others + ".";
      case ASYNC ->
          isOff("synchronous_commit")
              ? "A write is acknowledged before it is logged: a crash loses the last writes."
              : "An acknowledged write is in the write-ahead log"
                  + others
                  + ", but never synced"
                  + ".";
    };
  }

  private boolean isOff(String name) {
    return "off".equals(values.get(name));
  }
}
