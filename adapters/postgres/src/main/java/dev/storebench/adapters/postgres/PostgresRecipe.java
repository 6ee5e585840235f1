package dev.storebench.adapters.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One server on a free loopback port, with one ordinary account that needs no password. */
final class PostgresRecipe implements Recipe {
  private static final String NODE = "postgres-1";

  /** These would move the server or its files, leave things behind, or put a secret on show. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "listen_addresses|port|unix_socket_.*|bonjour.*|data_directory|(config|hba|ident)_file"
              + "|external_pid_file|include.*|logging_collector|log_(destination|directory)"
              + "|dynamic_shared_memory_type|primary_conninfo|ssl_passphrase_command");

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Programs(
            "PostgreSQL",
            List.of("postgres", "initdb"),
            List.of(
                "/usr/lib/postgresql/*/bin",
                "/usr/pgsql-*/bin",
                "/opt/homebrew/opt/postgresql@*/bin",
                "/usr/local/opt/postgresql@*/bin"),
            "postgresql",
            null,
            "apt-get install postgresql (macOS: brew install postgresql@18)"));
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    Path folder = site.folder(NODE).toAbsolutePath();
    int port = site.freePort();
    for (String name : List.of("node.sh", "account.sql", "pg_hba.conf")) {
      Files.writeString(folder.resolve(name), Resource.text(name));
    }
    Files.writeString(folder.resolve("postgresql.conf"), config(settings, port));
    List<String> command =
        List.of(
            "bash",
            "-p",
            "node.sh",
            site.program("initdb").toString(),
            site.program("postgres").toString());
    return new Single(
        List.of(new Node(NODE, command, Map.of(), folder, List.of())),
        "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=storebench");
  }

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
      parameters.put(name, value);
    }
    return parameters;
  }

  private static String config(StoreSettings settings, int port) {
    long quarterKilobytes = settings.memoryBytes() / 1024 / 4;
    boolean sync = settings.durability() == Durability.SYNC;
    StringBuilder config =
        new StringBuilder(
            Resource.text("postgresql.conf")
                .replace("{port}", Integer.toString(port))
                .replace("{shared_buffers}", Long.toString(quarterKilobytes))
                .replace("{effective_cache_size}", Long.toString(3 * quarterKilobytes))
                .replace("{synchronous_commit}", sync ? "on" : "off"));
    // A value may come in quotes already, as postgresql.conf has it.
    parameters(settings)
        .forEach(
            (name, value) ->
                config.append(name + " = " + quoted(value.replaceFirst("^'(.*)'$", "$1")) + "\n"));
    return config.toString();
  }

  private static String quoted(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  private record Single(List<Node> nodes, String url) implements Deployment {
    /** The lock file comes first: another run's server may have taken the port during initdb. */
    @Override
    public boolean serves(Node node) {
      Endpoint endpoint = Endpoint.of(url, StoreSettings.of("postgres"));
      try (Client client = new Client(endpoint, 1, Duration.ofSeconds(1))) {
        Path lock = node.folder().resolve("data/postmaster.pid");
        return Files.readString(lock, ISO_8859_1).contains("\nready")
            && !client.call(Connection::isClosed);
      } catch (IOException | StoreException e) {
        return false;
      }
    }
  }
}
