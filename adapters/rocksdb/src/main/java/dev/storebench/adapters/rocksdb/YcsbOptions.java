package dev.storebench.adapters.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.ChecksumType;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.ConfigOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.OptionsUtil;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * The options that YCSB opens a database with: its own, or exactly those of a file.
 *
 * @param families by name, always with {@code default}, which serves those that are not named
 */
record YcsbOptions(DBOptions database, Map<String, ColumnFamilyOptions> families) {
  private static final String DEFAULT = "default";

  @SuppressWarnings("deprecation") // YCSB sets the compactions, not the jobs.
  static YcsbOptions usual() {
    RocksDB.loadLibrary();
    int threads = 2 * Runtime.getRuntime().availableProcessors();
    DBOptions database = new DBOptions();
    database.setCreateIfMissing(true).setCreateMissingColumnFamilies(true);
    database.setIncreaseParallelism(threads).setInfoLogLevel(InfoLogLevel.INFO_LEVEL);
    database.setMaxBackgroundCompactions(threads);
    ColumnFamilyOptions family = new ColumnFamilyOptions();
    family.optimizeLevelStyleCompaction();
    // What the older RocksDB inside YCSB writes and can read.
    family.setTableFormatConfig(
        new BlockBasedTableConfig().setFormatVersion(2).setChecksumType(ChecksumType.kCRC32c));
    return new YcsbOptions(database, Map.of(DEFAULT, family));
  }

  static YcsbOptions read(Path file) throws RocksDBException {
    RocksDB.loadLibrary();
    DBOptions database = new DBOptions();
    List<ColumnFamilyDescriptor> descriptors = new ArrayList<>();
    try (ConfigOptions strict = new ConfigOptions()) {
      OptionsUtil.loadOptionsFromFile(strict, file.toString(), database, descriptors);
    } catch (RocksDBException e) {
      database.close();
      throw e;
    }
    Map<String, ColumnFamilyOptions> families = new LinkedHashMap<>();
    descriptors.forEach(each -> families.put(new String(each.getName(), UTF_8), each.getOptions()));
    return new YcsbOptions(database, families);
  }

  ColumnFamilyDescriptor descriptor(String name) {
    return new ColumnFamilyDescriptor(
        name.getBytes(UTF_8), families.getOrDefault(name, families.get(DEFAULT)));
  }

  void close() {
    families.values().forEach(ColumnFamilyOptions::close);
    database.close();
  }
}
