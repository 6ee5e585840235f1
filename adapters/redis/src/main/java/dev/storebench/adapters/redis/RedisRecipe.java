package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One redis-server on a free loopback port, with no password. */
final class RedisRecipe implements Recipe {
  private static final String PROGRAM = "redis-server";

  /** These would move the server or its files, shut storebench out, or put a secret on show. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "bind.*|port|unixsocket.*|tls-.*|protected-mode|dir|include|logfile|pidfile|daemonize"
              + "|supervised|requirepass|user|aclfile|masterauth|replicaof|slaveof|cluster-.*");

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Programs(
            "Redis",
            List.of(PROGRAM),
            List.of(),
            PROGRAM,
            null,
            "apt-get install redis-server (macOS: brew install redis)"));
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    Path folder = site.folder("redis-1").toAbsolutePath();
    int port = site.freePort();
    Path file = Files.writeString(folder.resolve("redis.conf"), config(settings, folder, port));
    List<String> command = List.of(site.program(PROGRAM).toString(), file.toString());
    return new Single(
        List.of(new Node("redis-1", command, Map.of(), folder, List.of())),
        "redis://127.0.0.1:" + port);
  }

  /** The suite's {@code server} key as directives, each of which stays on its own line. */
  static Map<String, String> directives(StoreSettings settings) {
    Map<String, String> directives = new TreeMap<>();
    settings
        .server()
        .forEach(
            (key, text) -> {
              String name = key.strip().toLowerCase(Locale.ROOT);
              String value = text.strip();
              if (!name.matches("[a-z][a-z0-9_.-]*")) {
                throw new SettingException(
                    "server", "'" + key + "' is no directive; write a name from redis.conf");
              }
              if (RESERVED.matcher(name).matches()) {
                throw new SettingException(
                    "server",
                    name
                        + " cannot be set on a Redis that storebench starts; remove it or give a url");
              }
              if (value.chars().anyMatch(Character::isISOControl)) {
                throw new SettingException("server", "write the value of " + name + " on one line");
              }
              directives.put(name, value.isEmpty() ? "\"\"" : value);
            });
    return directives;
  }

  private static String config(StoreSettings settings, Path folder, int port) throws IOException {
    Durability durability = settings.durability();
    StringBuilder config = new StringBuilder();
    try (InputStream in = requireNonNull(RedisRecipe.class.getResourceAsStream("redis.conf"))) {
      config.append(
          new String(in.readAllBytes(), UTF_8)
              .replace("{port}", Integer.toString(port))
              .replace("{appendonly}", durability == Durability.NONE ? "no" : "yes")
              .replace("{appendfsync}", durability == Durability.SYNC ? "always" : "everysec")
              .replace("{maxmemory}", Long.toString(settings.memoryBytes()))
              .replace("{dir}", quoted(folder.toString())));
    }
    directives(settings).forEach((name, value) -> config.append(name + " " + value + "\n"));
    return config.toString();
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  private record Single(List<Node> nodes, String url) implements Deployment {
    @Override
    public boolean serves(Node node) {
      Endpoint endpoint = Endpoint.of(url, StoreSettings.of("redis"));
      try (Client client = new Client(endpoint, 1, Duration.ofSeconds(1))) {
        client.probe("storebench");
        return true;
      } catch (StoreException e) {
        return false;
      }
    }
  }
}
