package dev.storebench.benchmarks.bare;

import dev.storebench.adapters.api.Target;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.CompressionType;
import org.rocksdb.DBOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteOptions;

/** For one thread, so an update's get and put take no lock. The options are the adapter's. */
final class BareRocksDb implements Driver, Driver.Calls {
  private final List<ColumnFamilyHandle> families = new ArrayList<>();
  private final DBOptions options;
  private final ColumnFamilyOptions familyOptions;
  private final WriteOptions unlogged;
  private final RocksDB db;
  private final ColumnFamilyHandle records;

  BareRocksDb(Target target) throws RocksDBException {
    long memory = target.settings().memoryBytes();
    Properties table = new Properties();
    table.setProperty(
        "block_based_table_factory",
        "{filter_policy=bloomfilter:10:false;cache_index_and_filter_blocks=true;"
            + "pin_l0_filter_and_index_blocks_in_cache=true;block_cache="
            + memory / 2
            + "}");
    familyOptions = ColumnFamilyOptions.getColumnFamilyOptionsFromProps(table);
    familyOptions.setCompressionType(CompressionType.LZ4_COMPRESSION);
    familyOptions.setWriteBufferSize(memory / 16).setMaxWriteBufferNumber(4);
    options = new DBOptions().setMaxBackgroundJobs(6).setBytesPerSync(1 << 20);
    unlogged = new WriteOptions().setDisableWAL(true);
    byte[] name = target.namespace().getBytes(StandardCharsets.UTF_8);
    List<ColumnFamilyDescriptor> descriptors =
        List.of(
            new ColumnFamilyDescriptor(RocksDB.DEFAULT_COLUMN_FAMILY, familyOptions),
            new ColumnFamilyDescriptor(name, familyOptions));
    db = RocksDB.open(options, target.location(), descriptors, families);
    records = families.get(1);
  }

  @Override
  public Calls connect() {
    return this;
  }

  @Override
  public boolean read(Call call) throws RocksDBException {
    return db.get(records, call.key) != null;
  }

  @Override
  public boolean update(Call call) throws RocksDBException {
    byte[] stored = db.get(records, call.key);
    if (stored == null) {
      return false;
    }
    // Each field follows its length, and all are equally long.
    int at = call.field * (Integer.BYTES + call.value.length) + Integer.BYTES;
    System.arraycopy(call.value, 0, stored, at, call.value.length);
    db.put(records, unlogged, call.key, stored);
    return true;
  }

  @Override
  public void close() {
    families.forEach(ColumnFamilyHandle::close);
    db.close();
    unlogged.close();
    familyOptions.close();
    options.close();
  }
}
