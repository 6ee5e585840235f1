package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.FlushOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** Requests as calls to RocksDB, each on the caller's thread. */
final class RocksDbStore implements Store {
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(10);
  private static final Duration POLL = Duration.ofMillis(25);

  /** RocksDB may call a compaction pending that its options will never let it start. */
  private static final int IDLE_POLLS = 40;

  private interface Call<T> {
    T run() throws RocksDBException, StoreException;
  }

  private interface Action {
    void run() throws RocksDBException, StoreException;
  }

  private final Gate gate = new Gate();
  private final Target target;
  private final Database database;
  private final RocksDB db;
  private final KeyLocks locks;

  RocksDbStore(Target target, Database database) {
    this.target = target;
    this.database = database;
    db = database.db();
    locks = new KeyLocks(target.timeout());
  }

  @Override
  public void create() throws StoreException {
    run(database::createFamily);
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    run(
        () -> {
          try (WriteBatch writes = new WriteBatch();
              WriteOptions unlogged = new WriteOptions()) {
            for (Request request : batch) {
              writes.put(database.family(), request.key().toArray(), Packed.of(request));
            }
            db.write(unlogged.setDisableWAL(true), writes);
          }
        });
  }

  @Override
  public void settle() throws StoreException {
    run(
        () -> {
          try (FlushOptions flush = new FlushOptions()) {
            db.flush(flush.setWaitForFlush(true), database.family());
          }
        });
    int idlePolls = 0;
    while (idlePolls < IDLE_POLLS) {
      // In this order, so that a compaction which starts between the two is not missed.
      boolean pending = property("rocksdb.compaction-pending") > 0;
      boolean running = property("rocksdb.num-running-compactions") > 0;
      if (!running && !pending && property("rocksdb.compaction-pending") == 0) {
        return;
      }
      idlePolls = running ? 0 : idlePolls + 1;
      try {
        Thread.sleep(POLL.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw StoreException.failed("interrupted", "interrupted while RocksDB compacted", e);
      }
    }
  }

  @Override
  public Profile describe() throws StoreException {
    return call(() -> RocksDbProfile.of(database, target));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    Bytes key = request.key();
    byte[] stored = call(() -> db.get(database.family(), key.array(), 0, key.length()));
    if (stored != null) {
      reply.record(key);
      Packed.unpack(stored, request.readFields(), reply);
    }
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    run(
        () -> {
          try (RocksIterator records = db.newIterator(database.family())) {
            records.seek(request.key().toArray());
            for (int left = request.limit(); left > 0 && records.isValid(); left--) {
              byte[] key = records.key();
              reply.record(key, 0, key.length);
              Packed.unpack(records.value(), request.readFields(), reply);
              if (left > 1) {
                records.next();
              }
            }
            records.status();
          }
        });
  }

  /** Takes no lock: no update writes a record that is not there yet. */
  @Override
  public void insert(Request request) throws StoreException {
    run(() -> put(request.key().toArray(), Packed.of(request)));
  }

  @Override
  public void upsert(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    byte[] value = Packed.of(request);
    Lock lock = locks.lock(key);
    try {
      run(() -> put(key, value));
    } finally {
      lock.unlock();
    }
  }

  @Override
  public boolean update(Request request) throws StoreException {
    if (request.writtenFields().count() == target.layout().fields().size()) {
      upsert(request);
      return true;
    }
    byte[] key = request.key().toArray();
    Lock lock = locks.lock(key);
    try {
      return call(
          () -> {
            byte[] stored = db.get(database.family(), key);
            if (stored != null) {
              put(key, Packed.updated(stored, request));
            }
            return stored != null;
          });
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void delete(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    Lock lock = locks.lock(key);
    try {
      run(() -> db.delete(database.family(), database.requestWrites(), key));
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void remove() throws StoreException {
    run(database::dropFamily);
  }

  /** A database with a call stuck in it stays open until the process ends. */
  @Override
  public void close() {
    if (gate.close(CLOSE_PATIENCE)) {
      database.close();
    }
  }

  private void put(byte[] key, byte[] value) throws RocksDBException, StoreException {
    db.put(database.family(), database.requestWrites(), key, value);
  }

  private long property(String name) throws StoreException {
    ColumnFamilyHandle family = database.family();
    return call(() -> db.getLongProperty(family, name));
  }

  private void run(Action action) throws StoreException {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  private <T> T call(Call<T> call) throws StoreException {
    int ticket = gate.enter();
    try {
      return call.run();
    } catch (RocksDBException e) {
      throw sorted(e);
    } finally {
      gate.leave(ticket);
    }
  }

  private static StoreException sorted(RocksDBException e) {
    String message = String.valueOf(e.getMessage());
    return switch (e.getStatus() == null ? Status.Code.Undefined : e.getStatus().getCode()) {
      case InvalidArgument, NotSupported -> StoreException.failed("refused", message, e);
      case Busy, Incomplete, TryAgain -> StoreException.failed("busy", message, e);
      // The write may be in the log, where recovery finds it.
      case IOError -> StoreException.unknown("io", message, e);
      case Corruption -> StoreException.unknown("corrupt", message, e);
      default -> StoreException.unknown("other", message, e);
    };
  }
}
