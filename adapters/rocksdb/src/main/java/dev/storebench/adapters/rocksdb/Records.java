package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;

/** One value for each record. An expired one counts as absent until {@link Deadlines} takes it. */
final class Records {
  private final Database database;
  private final RocksDB db;
  private final Layout layout;
  private final Packed packed;
  private final KeyLocks locks;

  Records(Database database, Layout layout, KeyLocks locks) {
    this.database = database;
    this.layout = layout;
    this.locks = locks;
    db = database.db();
    packed = new Packed(layout);
  }

  void load(List<Request> batch) throws RocksDBException, StoreException {
    try (WriteBatch writes = new WriteBatch()) {
      for (Request request : batch) {
        add(writes, request.key().toArray(), packed.of(request));
      }
      db.write(database.loadWrites(), writes);
    }
  }

  void read(Request request, Reply reply) throws RocksDBException, StoreException {
    Bytes key = request.key();
    byte[] stored = db.get(family(), key.array(), 0, key.length());
    if (stored != null && packed.isLive(stored)) {
      reply.record(key);
      packed.unpack(stored, request.readFields(), reply);
    }
  }

  void scan(Request request, Reply reply) throws RocksDBException, StoreException {
    try (RocksIterator records = db.newIterator(family())) {
      records.seek(request.key().toArray());
      int left = request.limit();
      while (left > 0 && records.isValid()) {
        byte[] stored = records.value();
        if (packed.isLive(stored)) {
          byte[] key = records.key();
          reply.record(key, 0, key.length);
          packed.unpack(stored, request.readFields(), reply);
          left--;
        }
        if (left > 0) {
          records.next();
        }
      }
      records.status();
    }
  }

  /** No update writes a record that is not there yet, so only the sweeper calls for a lock. */
  void insert(Request request) throws RocksDBException, StoreException {
    if (layout.expires()) {
      upsert(request);
    } else {
      put(request.key().toArray(), packed.of(request));
    }
  }

  void upsert(Request request) throws RocksDBException, StoreException {
    byte[] key = request.key().toArray();
    byte[] value = packed.of(request);
    Lock lock = locks.lock(key);
    try {
      if (layout.expires()) {
        try (WriteBatch writes = new WriteBatch()) {
          add(writes, key, value);
          db.write(database.requestWrites(), writes);
        }
      } else {
        put(key, value);
      }
    } finally {
      lock.unlock();
    }
  }

  boolean update(Request request) throws RocksDBException, StoreException {
    if (request.writtenFields().count() == layout.fields().size() && !layout.expires()) {
      upsert(request);
      return true;
    }
    byte[] key = request.key().toArray();
    Lock lock = locks.lock(key);
    try {
      byte[] stored = db.get(family(), key);
      if (stored == null || !packed.isLive(stored)) {
        return false;
      }
      put(key, packed.updated(stored, request));
      return true;
    } finally {
      lock.unlock();
    }
  }

  void delete(Request request) throws RocksDBException, StoreException {
    byte[] key = request.key().toArray();
    Lock lock = locks.lock(key);
    try {
      db.delete(family(), database.requestWrites(), key);
    } finally {
      lock.unlock();
    }
  }

  private void add(WriteBatch writes, byte[] key, byte[] value)
      throws RocksDBException, StoreException {
    writes.put(family(), key, value);
    long deadline = packed.deadlineMillis(value);
    if (deadline != Packed.NEVER) {
      writes.put(database.family(Family.DEADLINES), Deadlines.entry(deadline, key), new byte[0]);
    }
  }

  private void put(byte[] key, byte[] value) throws RocksDBException, StoreException {
    db.put(family(), database.requestWrites(), key, value);
  }

  private ColumnFamilyHandle family() throws StoreException {
    return database.family(Family.RECORDS);
  }
}
