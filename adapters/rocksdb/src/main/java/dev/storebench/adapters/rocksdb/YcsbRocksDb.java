package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.api.YcsbProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.rocksdb.RocksDBException;

/** YCSB's binding {@code rocksdb}. */
final class YcsbRocksDb implements YcsbBinding {
  private static final String DIR = "rocksdb.dir";
  private static final String OPTIONS_FILE = "rocksdb.optionsfile";

  @Override
  public List<String> names() {
    return List.of("rocksdb");
  }

  @Override
  public Set<String> properties() {
    return Set.of(DIR, OPTIONS_FILE);
  }

  @Override
  public Access read(Map<String, String> properties) {
    YcsbProperties given = new YcsbProperties(properties);
    Path folder = path(DIR, given.required(DIR, "ycsb-data"));
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new SettingException(DIR, folder + " is a file; name a folder");
    }
    if (given.text(OPTIONS_FILE).isPresent()) {
      options(given).close();
    }
    if (lastOpenedByRelease(folder)) {
      given.warn(
          "Once storebench has opened "
              + folder
              + ", the RocksDB 5 inside YCSB 0.17 no longer can. Later builds of YCSB can.");
    }
    return new Access(
        StoreSettings.of("rocksdb").withDurability(Durability.ASYNC),
        folder.toString(),
        given.warnings());
  }

  @Override
  public Store open(Target target, String table, Map<String, String> properties)
      throws StoreException {
    if (table.lines().count() != 1 || table.endsWith("\n") || table.endsWith("\r")) {
      throw StoreException.failed("refused", "the table's name must be one line of text", null);
    }
    YcsbOptions options = options(new YcsbProperties(properties));
    try {
      return new YcsbFamily(target, table, options);
    } catch (IOException | RocksDBException e) {
      options.close();
      String message = "cannot open RocksDB in " + target.location() + ": " + e.getMessage();
      throw StoreException.failed("open", message, e);
    }
  }

  /** YCSB 0.17 has RocksDB 5.11, which refuses the manifest that today's writes on opening. */
  private static boolean lastOpenedByRelease(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      Optional<Path> latest =
          files
              .filter(file -> file.getFileName().toString().matches("OPTIONS-\\d+"))
              .max(Path::compareTo);
      return latest.isPresent() && Files.readString(latest.get()).contains("rocksdb_version=5.");
    } catch (IOException e) {
      // It is new, or opening it will say what is wrong.
      return false;
    }
  }

  private static YcsbOptions options(YcsbProperties given) {
    Optional<Path> file = given.text(OPTIONS_FILE).map(text -> path(OPTIONS_FILE, text));
    try {
      return file.isPresent() ? YcsbOptions.read(file.get()) : YcsbOptions.usual();
    } catch (RocksDBException e) {
      throw new SettingException(
          OPTIONS_FILE,
          e.getMessage() + "; name a file like the OPTIONS files that RocksDB writes");
    }
  }

  private static Path path(String property, String text) {
    try {
      return Path.of(text).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new SettingException(property, "this is no path: " + e.getReason());
    }
  }
}
