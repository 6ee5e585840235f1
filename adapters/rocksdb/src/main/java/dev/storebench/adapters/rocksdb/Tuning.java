package dev.storebench.adapters.rocksdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksObject;

/** storebench's options with the user's on top, sorted by the part of RocksDB that takes each. */
final class Tuning {
  private static final String TABLE = "block_based_table_factory";
  private static final Set<String> PATHS = Set.of("wal_dir", "db_log_dir", "db_paths", "cf_paths");

  /** One value, or one group in braces: nothing that would end the option and start another. */
  private static final Pattern VALUE = Pattern.compile("[^;{}]+|\\{[^{}]*}");

  private final Properties database = new Properties();
  private final Properties family = new Properties();
  private final Map<String, String> table = new TreeMap<>();

  private Tuning() {}

  static Tuning of(StoreSettings settings) {
    RocksDB.loadLibrary();
    Tuning tuning = new Tuning();
    Properties ours = new Properties();
    try (InputStream in = requireNonNull(Tuning.class.getResourceAsStream("options.properties"))) {
      ours.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    ours.stringPropertyNames().forEach(name -> tuning.set(name, ours.getProperty(name)));
    tuning.set("block_cache", Long.toString(settings.memoryBytes() / 2));
    tuning.set("write_buffer_size", Long.toString(settings.memoryBytes() / 16));
    settings
        .server()
        .forEach((name, value) -> tuning.set(name.strip().toLowerCase(Locale.ROOT), value.strip()));
    return tuning;
  }

  /** The names of all the options that were set, in order. */
  List<String> names() {
    return Stream.of(database.stringPropertyNames(), family.stringPropertyNames(), table.keySet())
        .flatMap(Set::stream)
        .sorted()
        .toList();
  }

  DBOptions databaseOptions() {
    return DBOptions.getDBOptionsFromProps(database);
  }

  ColumnFamilyOptions familyOptions() {
    Properties all = tableFactory(table);
    family.stringPropertyNames().forEach(name -> all.setProperty(name, family.getProperty(name)));
    return ColumnFamilyOptions.getColumnFamilyOptionsFromProps(all);
  }

  private void set(String name, String value) {
    if (PATHS.contains(name)) {
      throw new SettingException(
          "server", name + " cannot be set: a trial keeps all its files in its own folder");
    }
    if (name.contains("table_factory")) {
      throw new SettingException(
          "server", "in place of " + name + " write each table option, such as block_size: 16k");
    }
    if (!name.matches("[a-z0-9_.]+") || !VALUE.matcher(value).matches() || !place(name, value)) {
      throw new SettingException(
          "server",
          "RocksDB has no option '%s' that can be '%s'; write names and values as its OPTIONS file does, such as compression: kZSTD"
              .formatted(name, value));
    }
  }

  private boolean place(String name, String value) {
    Properties option = new Properties();
    option.setProperty(name, value);
    if (parsed(DBOptions.getDBOptionsFromProps(option))) {
      database.setProperty(name, value);
    } else if (parsed(ColumnFamilyOptions.getColumnFamilyOptionsFromProps(option))) {
      family.setProperty(name, value);
    } else if (parsed(
        ColumnFamilyOptions.getColumnFamilyOptionsFromProps(tableFactory(Map.of(name, value))))) {
      table.put(name, value);
    } else {
      return false;
    }
    return true;
  }

  private static boolean parsed(@Nullable RocksObject options) {
    if (options != null) {
      options.close();
    }
    return options != null;
  }

  private static Properties tableFactory(Map<String, String> options) {
    Properties factory = new Properties();
    factory.setProperty(
        TABLE,
        options.entrySet().stream()
            .map(option -> option.getKey() + "=" + option.getValue())
            .collect(joining(";", "{", "}")));
    return factory;
  }
}
