package dev.storebench.adapters.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;

/**
 * A URL of sqlite-jdbc.
 *
 * @param options pragmas and the like, as they stand after the question mark
 */
record YcsbUrl(Path file, List<String> options) {
  static final String SCHEME = "jdbc:sqlite:";

  /** SQLite's own, which it reads only from a file: URI. */
  private static final Set<String> URI_OPTIONS =
      Set.of("cache", "immutable", "mode", "modeof", "nolock", "psow", "vfs");

  static YcsbUrl of(String url) {
    String[] parts = url.substring(SCHEME.length()).split("\\?", 2);
    boolean uri = parts[0].startsWith("file:");
    String path = uri ? parts[0].replaceFirst("file:(//(localhost)?(?=/))?", "") : parts[0];
    List<String> options =
        Arrays.stream(parts.length == 1 ? new String[0] : parts[1].split("&"))
            .map(String::strip)
            .filter(option -> !option.isEmpty())
            .toList();
    if (path.isEmpty() || path.startsWith(":") || options.contains("mode=memory")) {
      throw new SettingException(
          "url", "only a file keeps data between load and run; write " + SCHEME + "ycsb.db");
    }
    options.forEach(option -> check(option, uri));
    try {
      String plain = uri ? URLDecoder.decode(path.replace("+", "%2B"), UTF_8) : path;
      return new YcsbUrl(Path.of(plain).toAbsolutePath(), options);
    } catch (IllegalArgumentException e) {
      throw new SettingException("url", "this is no file's path; write " + SCHEME + "ycsb.db");
    }
  }

  /** The driver would take an unknown option for a part of the file's name. */
  private static void check(String option, boolean uri) {
    String[] sides = option.split("=", 2);
    String name = sides[0].strip().toLowerCase(Locale.ROOT);
    boolean known =
        Arrays.stream(SQLiteConfig.Pragma.values()).anyMatch(each -> each.pragmaName.equals(name));
    if (sides.length < 2 || !(known || (uri && URI_OPTIONS.contains(name)))) {
      throw new SettingException(
          "url",
          "sqlite-jdbc has no option '"
              + name
              + "' with that value; write such as ?journal_mode=wal");
    }
    if (Arrays.stream(Pragma.values()).anyMatch(each -> each.label().equals(name))) {
      Pragma.parse(Map.of(name, sides[1]));
    }
  }

  /**
   * With the driver's defaults, as in YCSB, except that a lock is waited for up to the time-out.
   */
  Session connect(Target target) throws StoreException {
    Properties defaults = new Properties();
    if (options.stream().noneMatch(option -> option.matches("(?i)busy_timeout\\s*=.*"))) {
      defaults.setProperty("busy_timeout", Long.toString(target.timeout().toMillis()));
    }
    String query = options.isEmpty() ? "" : "?" + String.join("&", options);
    try {
      return new Session(target, JDBC.createConnection(SCHEME + file.toUri() + query, defaults));
    } catch (SQLException | IllegalArgumentException e) {
      throw StoreException.failed(
          "open", "cannot open SQLite at " + file + ": " + e.getMessage(), e);
    }
  }
}
