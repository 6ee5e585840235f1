package dev.storebench.adapters.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.YcsbStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteOptions;

/** A YCSB table, which is a column family. Writes are logged and not synced, as YCSB's are. */
final class YcsbFamily implements YcsbStore {
  private static final List<String> SHOWN =
      List.of(
          "block_cache",
          "compaction_style",
          "compression_per_level",
          "filter_policy",
          "format_version",
          "max_background_compactions",
          "max_background_jobs",
          "max_write_buffer_number",
          "write_buffer_size");

  private final Gate gate = new Gate();
  private final Path folder;
  private final String table;
  private final YcsbOptions options;
  private final YcsbValue value;
  private final KeyLocks locks;
  private final List<String> names;
  private final List<ColumnFamilyHandle> handles = new ArrayList<>();
  private final RocksDB db;
  private final WriteOptions writes;
  private volatile @Nullable ColumnFamilyHandle family;

  /** Takes over the options, unless it throws. */
  YcsbFamily(Target target, String table, YcsbOptions options)
      throws IOException, RocksDBException {
    this.table = table;
    this.options = options;
    folder = Files.createDirectories(Path.of(target.location()));
    value = new YcsbValue(target.layout());
    locks = new KeyLocks(target.timeout());
    // RocksDB's own list, since a YCSB that was killed leaves CF_NAMES out of date.
    names =
        new ArrayList<>(
            Database.familyNames(folder).stream().map(name -> new String(name, UTF_8)).toList());
    List<ColumnFamilyDescriptor> descriptors = names.stream().map(options::descriptor).toList();
    db = RocksDB.open(options.database(), folder.toString(), descriptors, handles);
    writes = new WriteOptions();
    family = names.contains(table) ? handles.get(names.indexOf(table)) : null;
  }

  @Override
  public synchronized void create() throws StoreException {
    call(
        () -> {
          if (family == null) {
            ColumnFamilyHandle made = db.createColumnFamily(options.descriptor(table));
            handles.add(made);
            names.add(table);
            family = made;
          }
          return true;
        });
    Path list = folder.resolve("CF_NAMES");
    try {
      if (!Files.exists(list) || !Files.readAllLines(list).containsAll(names)) {
        Files.write(list, names);
      }
    } catch (IOException e) {
      throw StoreException.failed("io", "cannot write " + list + ": " + e, e);
    }
  }

  @Override
  public Profile describe() throws StoreException {
    return call(
        () -> {
          Map<String, String> all = RocksDbProfile.options(folder.toString(), table);
          all.put("block_cache", db.getProperty(family, "rocksdb.block-cache-capacity"));
          return RocksDbProfile.of(all, SHOWN, writes);
        });
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    call(
        () -> {
          Bytes key = request.key();
          byte[] stored = db.get(family(), key.array(), 0, key.length());
          if (stored != null) {
            reply.record(key);
            value.unpack(stored, request.readFields(), reply);
          }
          return true;
        });
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    call(
        () -> {
          try (RocksIterator cursor = db.newIterator(family())) {
            cursor.seek(request.key().toArray());
            for (int left = request.limit(); left > 0 && cursor.isValid(); left--) {
              byte[] key = cursor.key();
              reply.record(key, 0, key.length);
              value.unpack(cursor.value(), request.readFields(), reply);
              cursor.next();
            }
            cursor.status();
          }
          return true;
        });
  }

  @Override
  public void insert(Request request) throws StoreException {
    upsert(request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    locked(key, () -> put(key, value.of(request)));
  }

  @Override
  public boolean update(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    return locked(
        key,
        () -> {
          byte[] stored = db.get(family(), key);
          return stored != null && put(key, value.updated(stored, request));
        });
  }

  @Override
  public void delete(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    locked(
        key,
        () -> {
          db.delete(family(), writes, key);
          return true;
        });
  }

  @Override
  public List<Usage> usage() throws StoreException {
    return call(
        () -> RocksDbStore.usageOf(db, db.getLongProperty(family, "rocksdb.block-cache-usage")));
  }

  @Override
  public synchronized void close() {
    if (gate.close(RocksDbStore.CLOSE_PATIENCE)) {
      handles.forEach(ColumnFamilyHandle::close);
      db.close();
      writes.close();
      options.close();
    }
  }

  private boolean put(byte[] key, byte[] stored) throws RocksDBException, StoreException {
    db.put(family(), writes, key, stored);
    return true;
  }

  private ColumnFamilyHandle family() throws StoreException {
    ColumnFamilyHandle handle = family;
    if (handle == null) {
      throw StoreException.failed("refused", "there is no column family " + table, null);
    }
    return handle;
  }

  private boolean locked(byte[] key, RocksDbStore.Call<Boolean> write) throws StoreException {
    Lock lock = locks.lock(key);
    try {
      return call(write);
    } finally {
      lock.unlock();
    }
  }

  private <T> T call(RocksDbStore.Call<T> call) throws StoreException {
    int ticket = gate.enter();
    try {
      return call.run();
    } catch (RocksDBException e) {
      throw RocksDbStore.sorted(e);
    } finally {
      gate.leave(ticket);
    }
  }
}
