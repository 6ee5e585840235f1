package dev.storebench.adapters.sqlite;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * The pragmas that tune SQLite, in the order in which they must be set. They are listed here since
 * SQLite ignores a misspelt name, and takes a misspelt value for some other.
 */
enum Pragma {
  BUSY_TIMEOUT,
  PAGE_SIZE("512|1024|2048|4096|8192|16384|32768|65536"),
  AUTO_VACUUM("none|full|incremental|0|1|2"),
  JOURNAL_MODE("wal|delete|truncate|persist|memory|off"),
  SYNCHRONOUS("off|normal|full|extra|0|1|2|3"),
  FULLFSYNC("on|off|true|false|0|1"),
  CHECKPOINT_FULLFSYNC("on|off|true|false|0|1"),
  FOREIGN_KEYS("on|off|true|false|0|1"),
  CACHE_SIZE,
  CACHE_SPILL,
  MMAP_SIZE,
  WAL_AUTOCHECKPOINT,
  JOURNAL_SIZE_LIMIT,
  SECURE_DELETE("on|off|true|false|fast|0|1"),
  TEMP_STORE("default|file|memory|0|1|2"),
  THREADS;

  private final String accepted;
  private final String advice;

  Pragma() {
    accepted = "-?\\d{1,18}";
    advice = "a whole number";
  }

  Pragma(String choices) {
    accepted = choices;
    advice = "one of " + choices.replace("|", ", ");
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What each connection is set to: storebench's choices, replaced by those under "server". */
  static Map<Pragma, String> of(Target target) {
    StoreSettings settings = target.settings();
    Map<Pragma, String> pragmas = new EnumMap<>(Pragma.class);
    pragmas.put(BUSY_TIMEOUT, Long.toString(target.timeout().toMillis()));
    pragmas.put(JOURNAL_MODE, "wal");
    pragmas.put(
        SYNCHRONOUS,
        switch (settings.durability()) {
          case NONE -> "off";
          case ASYNC -> "normal";
          case SYNC -> "full";
        });
    // On macOS a plain fsync stops at the drive's cache.
    pragmas.put(FULLFSYNC, "on");
    // Each write empties the readers' own caches, so they gain most from the shared map.
    long half = settings.memoryBytes() / 2;
    pragmas.put(MMAP_SIZE, Long.toString(half));
    pragmas.put(CACHE_SIZE, Long.toString(-Math.max(64, half / 1024 / (target.connections() + 1))));
    pragmas.putAll(parse(settings.server()));
    return pragmas;
  }

  /** Reads the user's pragmas, refusing any that SQLite would not understand. */
  static Map<Pragma, String> parse(Map<String, String> server) {
    Map<Pragma, String> pragmas = new EnumMap<>(Pragma.class);
    server.forEach(
        (name, text) -> {
          Pragma pragma = named(name.strip());
          String value = text.strip().toLowerCase(Locale.ROOT);
          if (!value.matches(pragma.accepted)) {
            throw new SettingException(
                "server", pragma.label() + " cannot be '" + text + "'; write " + pragma.advice);
          }
          pragmas.put(pragma, value);
        });
    return pragmas;
  }

  private static Pragma named(String name) {
    for (Pragma pragma : values()) {
      if (pragma.name().equalsIgnoreCase(name)) {
        return pragma;
      }
    }
    String known = Arrays.stream(values()).map(Pragma::label).sorted().collect(joining(", "));
    throw new SettingException(
        "server", "'" + name + "' is not a pragma that tunes SQLite; write one of " + known);
  }
}
