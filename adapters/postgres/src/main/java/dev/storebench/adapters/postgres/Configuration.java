package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The {@code postgresql.conf} of a server that storebench starts. */
final class Configuration {
  static final int MAX_CONNECTIONS = 1000;

  /** These would move the server or its files, leave things behind, or put a secret on show. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "listen_addresses|port|unix_socket_.*|bonjour.*|data_directory|(config|hba|ident)_file"
              + "|external_pid_file|include.*|logging_collector|log_(destination|directory)"
              + "|dynamic_shared_memory_type|primary_conninfo|ssl_passphrase_command");

  private Configuration() {}

  /** The suite's {@code server} key as parameters, each of which stays on its own line. */
  static Map<String, String> parameters(StoreSettings settings) {
    Map<String, String> parameters = new TreeMap<>();
    for (Map.Entry<String, String> entry : settings.server().entrySet()) {
      String name = entry.getKey().strip().toLowerCase(Locale.ROOT);
      if (!name.matches("[a-z][a-z0-9_.]*")) {
        throw new SettingException(
            "server",
            "'" + entry.getKey() + "' is no parameter; write a name from postgresql.conf");
      }
      if (RESERVED.matcher(name).matches()) {
        throw new SettingException(
            "server",
            name
                + " cannot be set on a PostgreSQL that storebench starts; remove it or give a url");
      }
      String value = entry.getValue().strip();
      if (value.chars().anyMatch(Character::isISOControl)) {
        throw new SettingException("server", "write the value of " + name + " on one line");
      }
      // A value may come in quotes already, as postgresql.conf has it.
      parameters.put(name, value.replaceFirst("^'(.*)'$", "$1"));
    }
    return parameters;
  }

  static String text(StoreSettings settings, String address, int port) {
    long quarterKilobytes = settings.memoryBytes() / 1024 / 4;
    Map<String, Object> values =
        Map.of(
            "address", address,
            "port", port,
            "max_connections", MAX_CONNECTIONS,
            "shared_buffers", quarterKilobytes,
            "effective_cache_size", 3 * quarterKilobytes,
            "synchronous_commit", settings.durability() == Durability.SYNC ? "on" : "off");
    StringBuilder text = new StringBuilder(Resource.text("postgresql.conf", values));
    parameters(settings).forEach((name, value) -> text.append(name + " = " + quoted(value) + "\n"));
    return text.toString();
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
