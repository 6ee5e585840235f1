package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ReadConcernLevel;
import com.mongodb.ReadPreference;
import com.mongodb.ServerAddress;
import com.mongodb.Tag;
import com.mongodb.TagSet;
import com.mongodb.TaggableReadPreference;
import com.mongodb.WriteConcern;
import com.mongodb.connection.ConnectionPoolSettings;
import com.mongodb.connection.ServerSettings;
import com.mongodb.connection.SslSettings;
import com.mongodb.spi.dns.DnsClient;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.api.Zones;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Where the servers are and how the driver talks to them. As text it is the hosts alone. */
final class Endpoint {
  static final String DEFAULT_DATABASE = "storebench";

  private static final DnsClient NO_RECORDS = (name, type) -> List.of();

  /** The driver's own 500 ms between looks at a lost server would count as the store's outage. */
  private static final long RECHECK_MILLIS = 20;

  /**
   * As often as members look at each other. At the driver's own 10 s, a member that has come back
   * goes without reads for that long, and one that has fallen silent is still sent them.
   */
  private static final long HEARTBEAT_MILLIS = 2000;

  /** Also bounds the driver's monitoring, which a very short request time-out must not starve. */
  private static final long LEAST_CONNECT_MILLIS = 1000;

  /** The driver's default. It ends a request's search for a server even before its time-out. */
  private static final long LEAST_SELECTION_MILLIS = 30_000;

  private final ConnectionString url;
  private final StoreSettings settings;
  private final boolean ycsb;

  private Endpoint(ConnectionString url, StoreSettings settings) {
    this(url, settings, false);
  }

  private Endpoint(ConnectionString url, StoreSettings settings, boolean ycsb) {
    this.url = url;
    this.settings = settings;
    this.ycsb = ycsb;
  }

  /** With the database that YCSB would use, and no write concern but the URL's. */
  Endpoint asYcsb() {
    return new Endpoint(url, settings, true);
  }

  /**
   * Reads and checks a URL with no look-up, so without the options that DNS adds to {@code
   * mongodb+srv}.
   */
  static Endpoint offline(String url, StoreSettings settings) {
    try {
      return checked(url, settings);
    } catch (IllegalArgumentException | MongoException withClientKeys) {
      try {
        checked(url, settings.withClient(Map.of()));
      } catch (IllegalArgumentException | MongoException e) {
        throw Url.malformed(e);
      }
      throw new SettingException("client", "the driver says: " + withClientKeys.getMessage());
    }
  }

  /** Reads a URL, and looks up the TXT record of a {@code mongodb+srv} name. */
  static Endpoint resolved(String url, StoreSettings settings) throws StoreException {
    Endpoint offline = offline(url, settings);
    try {
      return new Endpoint(Url.parse(url, settings, null), settings);
    } catch (IllegalArgumentException | MongoException e) {
      throw StoreException.failed(
          "connect", "cannot look up MongoDB at " + offline + ": " + Errors.reason(e), e);
    }
  }

  private static Endpoint checked(String url, StoreSettings settings) {
    ConnectionString parsed = Url.parse(url, settings, NO_RECORDS);
    if (parsed.getHosts().stream().anyMatch(host -> host.endsWith(".sock"))) {
      throw new SettingException("url", "write a host and port; Unix sockets are not supported");
    }
    if (parsed.getWriteConcern() != null && !parsed.getWriteConcern().isAcknowledged()) {
      throw new SettingException(
          settings.client().containsKey("w") ? "client" : "url",
          "with w=0 no write is acknowledged, so none can be timed; write w=1 and journal=false");
    }
    Endpoint endpoint = new Endpoint(parsed, settings);
    endpoint.driver(Integer.MAX_VALUE, Duration.ofSeconds(1)).build();
    return endpoint;
  }

  String database() {
    String named = url.getDatabase();
    if (ycsb && (named == null || named.equals("admin"))) {
      return "ycsb";
    }
    return requireNonNullElse(named, DEFAULT_DATABASE);
  }

  /** The pool's size and the time-out win over the URL. All else here is a default. */
  MongoClientSettings.Builder driver(int connections, Duration timeout) {
    long connectMillis = Math.max(timeout.toMillis(), LEAST_CONNECT_MILLIS);
    long selectionMillis = Math.max(timeout.toMillis(), LEAST_SELECTION_MILLIS);
    int leastPool = requireNonNullElse(url.getMinConnectionPoolSize(), connections);
    // The server knows a write that is sent again by its session and number, and applies it once.
    boolean mayFailOver = !Concerns.standalone(settings);
    MongoClientSettings.Builder driver =
        MongoClientSettings.builder()
            .applicationName("storebench")
            .retryReads(mayFailOver)
            .retryWrites(mayFailOver)
            .maxAdaptiveRetries(0)
            .inetAddressResolver(host -> addresses(host, settings))
            .applyToServerSettings(
                server ->
                    server
                        .heartbeatFrequency(HEARTBEAT_MILLIS, MILLISECONDS)
                        .minHeartbeatFrequency(RECHECK_MILLIS, MILLISECONDS))
            .applyToSocketSettings(socket -> socket.connectTimeout(connectMillis, MILLISECONDS))
            .applyToClusterSettings(
                cluster -> cluster.serverSelectionTimeout(selectionMillis, MILLISECONDS))
            .applyConnectionString(url)
            .writeConcern(writeConcern())
            // The other compressors need native libraries, which storebench does not ship.
            .compressorList(
                url.getCompressorList().stream()
                    .filter(compressor -> compressor.getName().equals("zlib"))
                    .toList())
            .timeout(Math.max(1, timeout.toMillis()), MILLISECONDS)
            .applyToConnectionPoolSettings(
                pool -> pool.maxSize(connections).minSize(Math.min(leastPool, connections)));
    nearFirst().ifPresent(driver::readPreference);
    Tls tls = settings.tls();
    if (tls != null) {
      driver.applyToSslSettings(
          ssl -> ssl.enabled(true).context(tls.context()).invalidHostNameAllowed(!tls.verify()));
    }
    return driver;
  }

  /** With zones, reads from any member go to the client's zone while it has one that is up. */
  private Optional<ReadPreference> nearFirst() {
    Zones zones = settings.zones();
    if (zones == null
        || !(url.getReadPreference() instanceof TaggableReadPreference any)
        || !any.getTagSetList().isEmpty()) {
      return Optional.empty();
    }
    TagSet near = new TagSet(new Tag(SetConfig.ZONE_TAG, zones.client()));
    return Optional.of(any.withTagSetList(List.of(near, new TagSet())));
  }

  /**
   * Names each address as the URL does. Given a bare IP address, the driver would look its name up
   * in reverse, and accept a certificate for whatever name came back.
   */
  static List<InetAddress> addresses(String host, StoreSettings settings)
      throws UnknownHostException {
    List<InetAddress> named = new ArrayList<>();
    for (InetAddress address : InetAddress.getAllByName(settings.reach(host))) {
      named.add(InetAddress.getByAddress(host, address.getAddress()));
    }
    return named;
  }

  /** Has both {@code w} and {@code j}, so that no default of the server decides the promise. */
  private WriteConcern writeConcern() {
    WriteConcern asked =
        withoutTimeout(requireNonNullElse(url.getWriteConcern(), WriteConcern.ACKNOWLEDGED));
    if (ycsb) {
      return asked;
    }
    WriteConcern nodes = Concerns.standalone(settings) ? WriteConcern.W1 : WriteConcern.MAJORITY;
    return (asked.getWObject() == null ? nodes : asked)
        .withJournal(
            requireNonNullElse(asked.getJournal(), settings.durability() == Durability.SYNC));
  }

  /**
   * The driver leaves the URL's wtimeoutMS out of its own calls, but would send it in a command.
   */
  private static WriteConcern withoutTimeout(WriteConcern concern) {
    WriteConcern nodes = WriteConcern.ACKNOWLEDGED;
    if (concern.getWObject() instanceof Integer count) {
      nodes = nodes.withW(count);
    } else if (concern.getWObject() instanceof String name) {
      nodes = nodes.withW(name);
    }
    return nodes.withJournal(concern.getJournal());
  }

  /** The settings that the driver runs with, for the report. */
  List<Profile.Setting> describe(MongoClientSettings driver) {
    ServerSettings monitor = driver.getServerSettings();
    ConnectionPoolSettings pool = driver.getConnectionPoolSettings();
    ReadConcernLevel level = driver.getReadConcern().getLevel();
    Map<String, Object> shown = new LinkedHashMap<>();
    shown.put("w", Objects.toString(driver.getWriteConcern().getWObject(), "not sent"));
    shown.put("journal", Objects.toString(driver.getWriteConcern().getJournal(), "not sent"));
    shown.put("readConcernLevel", level == null ? "the server's default" : level.getValue());
    shown.put("readPreference", driver.getReadPreference().getName());
    if (settings.zones() != null && nearFirst().isPresent()) {
      shown.put(
          "readPreferenceTags",
          SetConfig.ZONE_TAG + ":" + settings.zones().client() + ", then any");
    }
    shown.put("localThresholdMS", driver.getClusterSettings().getLocalThreshold(MILLISECONDS));
    shown.put("timeoutMS", String.valueOf(driver.getTimeout(MILLISECONDS)));
    shown.put("connectTimeoutMS", driver.getSocketSettings().getConnectTimeout(MILLISECONDS));
    shown.put("heartbeatFrequencyMS", monitor.getHeartbeatFrequency(MILLISECONDS));
    shown.put("minHeartbeatFrequencyMS", monitor.getMinHeartbeatFrequency(MILLISECONDS));
    shown.put("minPoolSize", pool.getMinSize());
    shown.put("maxPoolSize", pool.getMaxSize());
    shown.put("maxConnecting", pool.getMaxConnecting());
    shown.put("retryReads", driver.getRetryReads());
    shown.put("retryWrites", driver.getRetryWrites());
    shown.put("maxAdaptiveRetries", String.valueOf(driver.getMaxAdaptiveRetries()));
    shown.put("compressors", driver.getCompressorList().isEmpty() ? "none" : "zlib");
    shown.put("TLS", tlsState(driver.getSslSettings()));
    new TreeMap<>(settings.client())
        .forEach(
            (key, value) -> {
              if (shown.keySet().stream().noneMatch(key.strip()::equalsIgnoreCase)) {
                shown.put(key.strip(), value.strip());
              }
            });
    return shown.entrySet().stream()
        .map(each -> new Profile.Setting("client " + each.getKey(), each.getValue().toString()))
        .toList();
  }

  private String tlsState(SslSettings ssl) {
    if (!ssl.isEnabled()) {
      return "off";
    }
    if (settings.tls() != null && !settings.tls().verify()) {
      return "not verified";
    }
    return ssl.isInvalidHostNameAllowed() ? "host name not verified" : "verified";
  }

  @Override
  public String toString() {
    return url.getHosts().stream()
        .map(host -> url.isSrvProtocol() ? host : new ServerAddress(host).toString())
        .collect(joining(","));
  }
}
