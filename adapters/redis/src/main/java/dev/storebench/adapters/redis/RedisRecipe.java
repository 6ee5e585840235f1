package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One redis-server or a cluster of them, on free ports and with no password. */
final class RedisRecipe implements Recipe {
  static final String PROGRAM = "redis-server";
  static final Topology SENTINEL = new Topology("sentinel", 3, 3, null, List.of());
  static final Topology CLUSTER = new Topology("cluster", 6, 6, 2, List.of());

  private static final Pattern PROMOTION =
      Pattern.compile(
          "\\d+:[MS] (\\d{1,2} \\w{3} \\d{4} [\\d:.]{12}) [*#] "
              + "((MASTER|PRIMARY) MODE enabled|Failover election won)");
  private static final DateTimeFormatter LOG_TIME =
      DateTimeFormatter.ofPattern("d MMM uuuu HH:mm:ss.SSS", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  /** These would move the server or its files, shut storebench out, or put a secret on show. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "bind.*|port|unixsocket.*|tls-.*|protected-mode|dir|include|logfile|pidfile|daemonize"
              + "|supervised|requirepass|user|aclfile|masterauth|replicaof|slaveof"
              + "|(replica|slave|cluster)-announce-.*|cluster-(enabled|config-file|port)");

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
  public Optional<Image> image(StoreSettings settings) {
    return Optional.of(Image.of("redis", "8", settings));
  }

  @Override
  public List<Topology> topologies() {
    return List.of(SENTINEL, CLUSTER);
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    String topology = settings.replication().topology();
    if (SENTINEL.name().equals(topology)) {
      return SentinelDeployment.prepare(settings, site);
    }
    if (CLUSTER.name().equals(topology)) {
      return ClusterDeployment.prepare(settings, site);
    }
    return SingleDeployment.prepare(settings, site);
  }

  @Override
  public Restored restore(StoreSettings settings, Site site, Path backup, @Nullable Instant until)
      throws IOException {
    if (until != null) {
      throw new IOException("a snapshot of Redis cannot be restored to a later moment");
    }
    return new Backup(backup).restore(settings, site);
  }

  @Override
  public Optional<Instant> promotion(String logLine) {
    Matcher line = PROMOTION.matcher(logLine);
    return line.lookingAt()
        ? Optional.of(LOG_TIME.parse(line.group(1), Instant::from))
        : Optional.empty();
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
              if (name.equals("cluster-node-timeout")) {
                throw new SettingException(
                    "server", "write cluster-node-timeout as the store's failure-timeout");
              }
              if (value.chars().anyMatch(Character::isISOControl)) {
                throw new SettingException("server", "write the value of " + name + " on one line");
              }
              directives.put(name, value.isEmpty() ? "\"\"" : value);
            });
    return directives;
  }
}
