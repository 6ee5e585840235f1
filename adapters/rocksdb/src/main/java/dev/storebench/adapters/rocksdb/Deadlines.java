package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Sweeper;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;

/**
 * The records' keys in order of expiry, for the sweeper's thread alone. The Java binding cannot
 * define a compaction filter, and TtlDB has one ttl for a whole column family.
 */
final class Deadlines {
  private static final Duration REWIND = Duration.ofMinutes(1);

  private final Database database;
  private final Packed packed;
  private final KeyLocks locks;
  private byte[] sweptUpTo = {};
  private long rewoundNanos = System.nanoTime();

  Deadlines(Database database, Layout layout, KeyLocks locks) {
    this.database = database;
    this.locks = locks;
    packed = new Packed(layout);
  }

  static byte[] entry(long deadlineMillis, byte[] key) {
    return ByteBuffer.allocate(Long.BYTES + key.length).putLong(deadlineMillis).put(key).array();
  }

  /** Deletes a batch of due entries, and the records of those that were not written again since. */
  int sweep() throws RocksDBException, StoreException {
    List<byte[]> due = due();
    if (due.isEmpty()) {
      return 0;
    }
    ColumnFamilyHandle records = database.family(Family.RECORDS);
    // A request holds one lock at most, so taking many cannot deadlock.
    List<Lock> held = new ArrayList<>();
    try (WriteBatch deletes = new WriteBatch()) {
      for (byte[] entry : due) {
        byte[] key = Arrays.copyOfRange(entry, Long.BYTES, entry.length);
        held.add(locks.lock(key));
        byte[] stored = database.db().get(records, key);
        if (stored != null && packed.deadlineMillis(stored) <= deadlineMillis(entry)) {
          deletes.delete(records, key);
        }
        deletes.delete(database.family(Family.DEADLINES), entry);
      }
      database.db().write(database.sweepWrites(), deletes);
    } finally {
      held.forEach(Lock::unlock);
    }
    sweptUpTo = due.get(due.size() - 1);
    return due.size();
  }

  /**
   * Goes on from the last entry, or each step would cross the tombstones of all before it. The rare
   * rewind finds entries whose writes were held up until after their deadlines.
   */
  private List<byte[]> due() throws RocksDBException, StoreException {
    if (System.nanoTime() - rewoundNanos > REWIND.toNanos()) {
      sweptUpTo = new byte[0];
      rewoundNanos = System.nanoTime();
    }
    long nowMillis = System.currentTimeMillis();
    List<byte[]> due = new ArrayList<>();
    try (RocksIterator entries = database.db().newIterator(database.family(Family.DEADLINES))) {
      for (entries.seek(sweptUpTo);
          entries.isValid() && due.size() < Sweeper.BATCH;
          entries.next()) {
        byte[] entry = entries.key();
        if (deadlineMillis(entry) > nowMillis) {
          break;
        }
        due.add(entry);
      }
      entries.status();
    }
    return due;
  }

  private static long deadlineMillis(byte[] entry) {
    return ByteBuffer.wrap(entry).getLong();
  }
}
