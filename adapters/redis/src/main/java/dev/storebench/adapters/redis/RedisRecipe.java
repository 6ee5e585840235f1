package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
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
import redis.clients.jedis.HostAndPort;

/** One redis-server or a cluster of them, on free ports and with no password. */
final class RedisRecipe implements Recipe {
  static final String PROGRAM = "redis-server";
  static final Topology SENTINEL = new Topology("sentinel", 3, 3, null, List.of());
  static final Topology CLUSTER = new Topology("cluster", 6, 6, 2, List.of());

  private static final Pattern PROMOTION =
      Pattern.compile(
          "\\d+:[MS] (\\d{1,2} \\w{3} \\d{4} [\\d:.]{12}) [*#] (MASTER MODE enabled|Failover election won)");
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
    NodeFiles files = NodeFiles.reserve(site, 1).get(0);
    Node node = files.running(files.program(), files.writeServer(settings, ""));
    return new Single(List.of(node), files.address(), settings);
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

  private record Single(List<Node> nodes, HostAndPort address, StoreSettings settings)
      implements Deployment {
    @Override
    public String url() {
      return Url.Kind.SERVER.scheme() + address;
    }

    @Override
    public void launching(Node node) throws IOException {
      NodeFiles.makeDataFolder(node);
    }

    @Override
    public boolean serves(Node node) {
      Member member = Member.of(node, address, settings);
      try {
        return member.serves();
      } finally {
        member.client().close();
      }
    }
  }
}
