package dev.storebench.adapters.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** The native objects of one open database. None may be used after {@link #close()}. */
final class Database {
  private final Tuning tuning;
  private final byte[] name;
  private final DBOptions options;
  private final ColumnFamilyOptions familyOptions;
  private final List<ColumnFamilyHandle> handles = new ArrayList<>();
  private final RocksDB db;
  private final WriteOptions requestWrites;
  private volatile @Nullable ColumnFamilyHandle family;

  static Database open(Target target) throws StoreException {
    try {
      return new Database(target, Files.createDirectories(Path.of(target.location())));
    } catch (IOException | RocksDBException e) {
      String message = "cannot open RocksDB in " + target.location() + ": " + e.getMessage();
      throw StoreException.failed("open", message, e);
    }
  }

  private Database(Target target, Path folder) throws RocksDBException {
    tuning = Tuning.of(target.settings());
    name = target.namespace().getBytes(UTF_8);
    options = tuning.databaseOptions();
    familyOptions = tuning.familyOptions();
    try {
      List<byte[]> names = familyNames(folder);
      List<ColumnFamilyDescriptor> families =
          names.stream().map(each -> new ColumnFamilyDescriptor(each, familyOptions)).toList();
      db = RocksDB.open(options, folder.toString(), families, handles);
      for (int i = 0; i < names.size(); i++) {
        if (Arrays.equals(names.get(i), name)) {
          family = handles.get(i);
        }
      }
    } catch (RocksDBException e) {
      familyOptions.close();
      options.close();
      throw e;
    }
    Durability durability = target.settings().durability();
    requestWrites = new WriteOptions();
    requestWrites.setDisableWAL(durability == Durability.NONE);
    requestWrites.setSync(durability == Durability.SYNC);
  }

  private static List<byte[]> familyNames(Path folder) throws RocksDBException {
    if (!Files.exists(folder.resolve("CURRENT"))) {
      return List.of(RocksDB.DEFAULT_COLUMN_FAMILY);
    }
    try (Options defaults = new Options()) {
      return RocksDB.listColumnFamilies(defaults, folder.toString());
    }
  }

  RocksDB db() {
    return db;
  }

  Tuning tuning() {
    return tuning;
  }

  /** How requests write, as opposed to loads. */
  WriteOptions requestWrites() {
    return requestWrites;
  }

  /** The namespace's column family. */
  ColumnFamilyHandle family() throws StoreException {
    ColumnFamilyHandle handle = family;
    if (handle == null) {
      throw StoreException.failed("refused", "the column family does not exist", null);
    }
    return handle;
  }

  synchronized void createFamily() throws RocksDBException {
    if (family == null) {
      family = db.createColumnFamily(new ColumnFamilyDescriptor(name, familyOptions));
      handles.add(family);
    }
  }

  /** Its handle stays open, as a request may still hold it. */
  synchronized void dropFamily() throws RocksDBException {
    if (family != null) {
      db.dropColumnFamily(family);
      family = null;
    }
  }

  synchronized void close() {
    handles.forEach(ColumnFamilyHandle::close);
    db.close();
    requestWrites.close();
    familyOptions.close();
    options.close();
  }
}
