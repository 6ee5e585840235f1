package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads back what a connection promises. */
final class SqliteProfile {
  private static final List<String> LEVELS = List.of("off", "normal", "full", "extra");

  private SqliteProfile() {}

  static Profile of(Session session) throws SQLException {
    String synchronous = LEVELS.get(Integer.parseInt(session.pragma(Pragma.SYNCHRONOUS)));
    List<Profile.Setting> settings = new ArrayList<>();
    for (Pragma pragma : Pragma.values()) {
      String value = pragma == Pragma.SYNCHRONOUS ? synchronous : session.pragma(pragma);
      settings.add(new Profile.Setting(pragma.label(), value));
    }
    String journal = session.pragma(Pragma.JOURNAL_MODE);
    Durability durability = Durability.NONE;
    String promise;
    if (journal.equals("off") || journal.equals("memory")) {
      promise = "No journal is on disk: a crash during a write can corrupt the database.";
    } else if (synchronous.equals("off")) {
      promise = "Nothing is synced: writes survive a crash of the process, but not a power cut.";
    } else if (synchronous.equals("normal")
        // This mode commits by deleting the journal, and only "extra" syncs that.
        || (journal.equals("delete") && synchronous.equals("full"))) {
      durability = Durability.ASYNC;
      promise = "Writes survive a crash of the process; a power cut can lose the last of them.";
    } else {
      durability = Durability.SYNC;
      promise = "A write is synced to disk before it is acknowledged.";
    }
    return new Profile(
        "SQLite " + session.metadata().getDatabaseProductVersion(),
        "sqlite-jdbc " + session.metadata().getDriverVersion(),
        durability,
        1,
        promise,
        List.copyOf(settings));
  }
}
