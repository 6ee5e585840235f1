package dev.storebench.adapters.mongodb;

import com.mongodb.client.MongoDatabase;
import com.mongodb.internal.build.MongoDriverVersion;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bson.Document;

/** What a server says of itself. A restricted account or a managed service is told little. */
final class ServerState {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration DISK_PATIENCE = Duration.ofMinutes(10);

  private final Client client;
  private final MongoDatabase admin;

  ServerState(Client client) {
    this.client = client;
    admin = client.admin(PATIENCE);
  }

  /** Writes out the pages that a load left dirty, if the account may. Takes no lock. */
  void checkpoint() throws StoreException {
    ask(client.admin(DISK_PATIENCE), new Document("fsync", 1));
  }

  void checkRoom(long bytes) throws StoreException {
    // A database that does not exist yet reports no disk; admin lies on the same one.
    for (MongoDatabase database : List.of(client.database(PATIENCE), admin)) {
      Document stats = ask(database, new Document("dbStats", 1));
      if (stats.get("fsTotalSize") instanceof Number total
          && stats.get("fsUsedSize") instanceof Number used
          && total.longValue() > 0) {
        long free = total.longValue() - used.longValue();
        if (bytes > free) {
          throw StoreException.failed(
              "no-room",
              "%s has %d MB of disk free, and the values alone take %d MB; use fewer records"
                  .formatted(client, free >> 20, bytes >> 20),
              null);
        }
        return;
      }
    }
  }

  Profile profile(Target target) throws StoreException {
    Document hello = ask(admin, new Document("hello", 1));
    boolean replicated = hello.containsKey("setName");
    Guarantee guarantee =
        Guarantee.of(
            client.writeConcern(),
            hello,
            replicated ? ask(admin, new Document("replSetGetStatus", 1)) : new Document(),
            replicated
                ? ask(admin, new Document("replSetGetConfig", 1)).get("config", new Document())
                : new Document());
    return new Profile(
        "MongoDB " + ask(admin, new Document("buildInfo", 1)).get("version", "(version unknown)"),
        "mongodb-driver-sync " + MongoDriverVersion.VERSION,
        guarantee.durability(),
        guarantee.copies(),
        guarantee.promise(target.settings().durability()),
        Stream.concat(settings(target).stream(), client.settings().stream()).toList());
  }

  private List<Profile.Setting> settings(Target target) throws StoreException {
    List<Profile.Setting> settings = new ArrayList<>();
    Document status = ask(admin, new Document("serverStatus", 1));
    settings.add(setting("storageEngine", status, "storageEngine.name"));
    settings.add(
        setting("wiredTiger cache bytes", status, "wiredTiger.cache.maximum bytes configured"));
    Document parameters = ask(admin, new Document("getParameter", "*"));
    for (String name : List.of("journalCommitInterval", "syncdelay")) {
      settings.add(setting(name, parameters, name));
    }
    if (target.layout().expires()) {
      settings.add(setting("ttlMonitorSleepSecs", parameters, "ttlMonitorSleepSecs"));
    }
    if (!target.settings().server().isEmpty()) {
      Document options = ask(admin, new Document("getCmdLineOpts", 1));
      for (String key : new TreeSet<>(target.settings().server().keySet())) {
        settings.add(setting(key.strip(), options, "parsed." + key.strip()));
      }
    }
    return settings;
  }

  private static Profile.Setting setting(String name, Document answer, String path) {
    Object value = answer.getEmbedded(List.of(path.split("\\.", -1)), Object.class);
    if (value instanceof Double number) {
      value = BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return new Profile.Setting(name, value == null ? null : value.toString());
  }

  /** The answer; empty if the server lacks the command or keeps it from us. */
  private Document ask(MongoDatabase database, Document command) throws StoreException {
    try {
      return client.call(() -> database.runCommand(command));
    } catch (StoreException e) {
      if (e.errorClass().equals("denied") || e.errorClass().equals("refused")) {
        return new Document();
      }
      throw e;
    }
  }
}
