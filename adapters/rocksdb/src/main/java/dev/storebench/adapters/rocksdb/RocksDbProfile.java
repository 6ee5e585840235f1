package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.rocksdb.Env;
import org.rocksdb.OptionsUtil;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** Reads back what a database promises, from the OPTIONS file that RocksDB itself writes. */
final class RocksDbProfile {
  private RocksDbProfile() {}

  static Profile of(Database database, Target target) throws RocksDBException, StoreException {
    Map<String, String> options = options(target.location(), target.namespace());
    options.put("block_cache", database.db().getProperty("rocksdb.block-cache-capacity"));
    return of(options, database.tuning().names(), database.requestWrites());
  }

  static Profile of(Map<String, String> options, List<String> shown, WriteOptions writes) {
    List<Profile.Setting> settings = new ArrayList<>();
    settings.add(new Profile.Setting("WriteOptions.disableWAL", "" + writes.disableWAL()));
    settings.add(new Profile.Setting("WriteOptions.sync", "" + writes.sync()));
    for (String name : shown) {
      settings.add(new Profile.Setting(name, options.get(name)));
    }
    Durability durability = Durability.NONE;
    String promise = "No log reaches the disk: a crash loses the writes since the last flush.";
    if (writes.sync()) {
      durability = Durability.SYNC;
      promise = "A write is synced to disk before it is acknowledged.";
    } else if (!writes.disableWAL()) {
      if ("true".equals(options.get("manual_wal_flush"))) {
        promise = "The log is buffered in the process: a crash loses the last writes.";
      } else {
        durability = Durability.ASYNC;
        promise = "Writes survive a crash of the process; a power cut can lose the last of them.";
      }
    }
    String version = RocksDB.rocksdbVersion().toString();
    return new Profile(
        "RocksDB " + version,
        "rocksdbjni " + version,
        durability,
        1,
        promise,
        List.copyOf(settings));
  }

  /** Those of the database and of one column family, or of the first if that does not exist. */
  static Map<String, String> options(String folder, String family)
      throws RocksDBException, StoreException {
    String file = OptionsUtil.getLatestOptionsFileName(folder, Env.getDefault());
    Map<String, String> options = new HashMap<>();
    try {
      boolean own = false;
      for (String line : Files.readAllLines(Path.of(folder, file))) {
        if (line.startsWith("[")) {
          own = line.endsWith(" \"" + family + "\"]");
        }
        String[] option = line.strip().split("=", 2);
        if (option.length == 2 && (own || !options.containsKey(option[0]))) {
          options.put(option[0], option[1]);
        }
      }
    } catch (IOException e) {
      throw StoreException.failed("io", "cannot read RocksDB's " + file, e);
    }
    return options;
  }
}
