package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.nio.ByteBuffer;
import java.util.List;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;

/** One value for each item, under a key that sorts by series, then time, then id. */
final class Series {
  private static final int TAIL_BYTES = 2 * Long.BYTES;

  private final Database database;

  Series(Database database) {
    this.database = database;
  }

  void append(Request item) throws RocksDBException, StoreException {
    database.db().put(family(), database.requestWrites(), key(item), item.item().toArray());
  }

  void load(List<Request> items) throws RocksDBException, StoreException {
    try (WriteBatch writes = new WriteBatch()) {
      for (Request item : items) {
        writes.put(family(), key(item), item.item().toArray());
      }
      database.db().write(database.loadWrites(), writes);
    }
  }

  void range(Request request, Reply reply) throws RocksDBException, StoreException {
    try (Slice end = new Slice(key(request.key(), request.untilMillis(), 0));
        ReadOptions bounded = new ReadOptions();
        RocksIterator items =
            database.db().newIterator(family(), bounded.setIterateUpperBound(end))) {
      items.seek(key(request.key(), request.timeMillis(), 0));
      for (int left = request.limit(); left > 0 && items.isValid(); left--) {
        byte[] key = items.key();
        byte[] value = items.value();
        ByteBuffer tail = ByteBuffer.wrap(key, key.length - TAIL_BYTES, TAIL_BYTES);
        reply.item(tail.getLong(), tail.getLong(), value, 0, value.length);
        if (left > 1) {
          items.next();
        }
      }
      items.status();
    }
  }

  private ColumnFamilyHandle family() throws StoreException {
    return database.family(Family.SERIES);
  }

  private static byte[] key(Request item) {
    return key(item.key(), item.timeMillis(), item.itemId());
  }

  /** The length keeps a series apart from those whose names start with its own. */
  private static byte[] key(Bytes series, long timeMillis, long id) {
    return ByteBuffer.allocate(Short.BYTES + series.length() + TAIL_BYTES)
        .putShort((short) series.length())
        .put(series.array(), 0, series.length())
        .putLong(timeMillis)
        .putLong(id)
        .array();
  }
}
