package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.SettingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;

/**
 * The parts of a Redis URL.
 *
 * @param hosts one server, the Sentinels, or some nodes of a Redis Cluster
 * @param login what stands before the {@code @}, still encoded; empty without one
 * @param master the name under which the Sentinels know the primary; empty for other kinds
 */
record Url(
    Kind kind,
    boolean tls,
    String login,
    List<HostAndPort> hosts,
    String master,
    int database,
    boolean resp3) {

  /** What the hosts are, with the URL's path and how to write it all. */
  enum Kind {
    SERVER(6379, "(?<master>)(?:/(?<database>\\d{1,9})?)?", "host[:port][/database]"),
    SENTINEL(
        26379,
        "/(?<master>[^\\s/?@]+)(?:/(?<database>\\d{1,9})?)?",
        "host[:port],host[:port]/master-name[/database]"),
    CLUSTER(6379, "(?<master>)(?:/(?<database>0)?)?", "host[:port],host[:port]");

    private final int usualPort;
    private final Pattern rest;
    private final String form;

    Kind(int usualPort, String path, String form) {
      this.usualPort = usualPort;
      this.form = form;
      // Wider than java.net.URI, which refuses underscores in hosts and quotes what it refuses.
      rest =
          Pattern.compile(
              "(?i)(?:(?<login>.*)@)?(?<hosts>[^/?@]+)"
                  + path
                  + "(?:\\?protocol=(?<protocol>[23]))?");
    }

    String scheme() {
      return this == SERVER ? "redis://" : "redis-" + name().toLowerCase(Locale.ROOT) + "://";
    }

    private SettingException malformed() {
      return new SettingException(
          "url", "this is not a Redis URL; write " + scheme() + "[user:password@]" + form);
    }
  }

  private static final Pattern SCHEME =
      Pattern.compile("(?is)redis(?<tls>s)?(?:-(?<kind>sentinel|cluster))?://(?<rest>.*)");
  private static final Pattern HOST =
      Pattern.compile("(?i)(?<host>\\[[0-9a-f:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?");

  static boolean hasRedisScheme(String url) {
    return SCHEME.matcher(url.strip()).matches();
  }

  static Url parse(String url) {
    Matcher scheme = SCHEME.matcher(url.strip());
    if (!scheme.matches()) {
      throw Kind.SERVER.malformed();
    }
    Kind kind =
        Kind.valueOf(Objects.toString(scheme.group("kind"), "server").toUpperCase(Locale.ROOT));
    Matcher parts = kind.rest.matcher(scheme.group("rest"));
    if (!parts.matches()) {
      throw kind.malformed();
    }
    return new Url(
        kind,
        scheme.group("tls") != null,
        Objects.toString(parts.group("login"), ""),
        hosts(kind, parts.group("hosts")),
        parts.group("master"),
        Integer.parseInt(Objects.toString(parts.group("database"), "0")),
        "3".equals(parts.group("protocol")));
  }

  private static List<HostAndPort> hosts(Kind kind, String list) {
    List<HostAndPort> hosts = new ArrayList<>();
    for (String each : list.split(",", -1)) {
      Matcher host = HOST.matcher(each);
      if (!host.matches()) {
        throw kind.malformed();
      }
      int port = host.group("port") == null ? kind.usualPort : Integer.parseInt(host.group("port"));
      if (port < 1 || port > 65535) {
        throw new SettingException("url", "write a port from 1 to 65535");
      }
      hosts.add(new HostAndPort(host.group("host"), port));
    }
    if (kind == Kind.SERVER && hosts.size() > 1) {
      throw new SettingException(
          "url", "redis:// names one server; write redis-sentinel:// or redis-cluster://");
    }
    return hosts.stream().distinct().toList();
  }

  /** Leaves out the login. */
  @Override
  public String toString() {
    return kind.scheme() + hosts;
  }
}
