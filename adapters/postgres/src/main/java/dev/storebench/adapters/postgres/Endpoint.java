package dev.storebench.adapters.postgres;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.jdbc.SslMode;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** Where a server is and how to log in. As text it is hosts and ports, with no secret. */
final class Endpoint {
  private static final String JVM_TRUST = DefaultJavaSSLFactory.class.getName();
  private static final Set<String> OWN_KEYS =
      Set.of("PGHOST", "PGPORT", "PGDBNAME", "service", "user", "password");
  private static final String ROLE = "targetServerType";
  private static final List<String> SHOWN =
      List.of("connectTimeout", "loginTimeout", ROLE, "prepareThreshold");

  private final Properties properties;
  private final Set<String> clientKeys;
  private final SslMode sslMode;
  private final boolean watched;

  /** Reads a URL. The settings' user, password, tls and client keys win over it. */
  static Endpoint of(String url, StoreSettings settings) {
    return new Endpoint(url, settings);
  }

  private Endpoint(String url, StoreSettings settings) {
    Map<String, String> overrides = new TreeMap<>();
    settings.client().forEach((key, value) -> overrides.put(clientKey(key), value));
    clientKeys = Set.copyOf(overrides.keySet());
    if (settings.user() != null) {
      overrides.put("user", settings.user());
    }
    if (settings.password() != null) {
      overrides.put("password", settings.password());
    }
    properties = Url.read(url, overrides);
    boolean several = parts("PGHOST").length > 1;
    ReadFrom asked = settings.replication().askedReadFrom();
    if (asked != null) {
      properties.put(ROLE, asked == ReadFrom.ANY ? "any" : "primary");
    }
    properties.putIfAbsent(ROLE, several ? "primary" : "any");
    watched = several && (asked != null || properties.getProperty(ROLE).matches("primary|master"));
    // The driver would shun a host that has come back, or has been promoted, for 10 s.
    properties.putIfAbsent("hostRecheckSeconds", "1");
    properties.putIfAbsent("ApplicationName", "storebench");
    properties.putIfAbsent("tcpKeepAlive", "true");
    boolean sync = settings.durability() == Durability.SYNC;
    boolean alone = settings.replication().askedAcknowledge() == Acknowledge.ONE;
    if (settings.url() != null && (alone || !sync)) {
      String commit = "-c synchronous_commit=" + (sync ? "local" : "off");
      String others = properties.getProperty("options", "");
      // The last one wins, and the key wins over the URL.
      properties.put("options", (alone ? others + " " + commit : commit + " " + others).strip());
    }
    sslMode = secure(properties, settings.tls());
  }

  private Endpoint(Endpoint whole, Map<String, String> changes) {
    properties = new Properties();
    properties.putAll(whole.properties);
    properties.putAll(changes);
    clientKeys = whole.clientKeys;
    sslMode = whole.sslMode;
    watched = false;
  }

  /** Whether storebench chooses among several hosts, where otherwise the driver does. */
  boolean watched() {
    return watched;
  }

  /** Whether the driver sends a batch as one transaction, and counts each statement's rows. */
  boolean batchesPlainly() {
    return "extended".equals(PGProperty.PREFER_QUERY_MODE.getOrDefault(properties))
        && !PGProperty.REWRITE_BATCHED_INSERTS.getBoolean(properties);
  }

  /** Whether the suite's {@code client} key says which role to connect to. */
  boolean hasOwnRole() {
    return clientKeys.contains(ROLE);
  }

  /** Each host by itself. */
  List<Endpoint> hosts() {
    String[] hosts = parts("PGHOST");
    String[] ports = parts("PGPORT");
    return IntStream.range(0, Math.min(hosts.length, ports.length))
        .mapToObj(i -> new Endpoint(this, Map.of("PGHOST", hosts[i], "PGPORT", ports[i])))
        .toList();
  }

  Endpoint inAnyRole() {
    return new Endpoint(this, Map.of(ROLE, "any"));
  }

  private String[] parts(String name) {
    return properties.getProperty(name).split(",", -1);
  }

  private static String clientKey(String key) {
    String name = key.strip();
    if (OWN_KEYS.contains(name)) {
      throw new SettingException(
          "client", name + " cannot be set here; use the store's url, user and password");
    }
    for (PGProperty property : PGProperty.values()) {
      if (property.getName().equalsIgnoreCase(name) && !OWN_KEYS.contains(property.getName())) {
        return property.getName();
      }
    }
    throw new SettingException(
        "client", "pgJDBC has no '" + key + "'; write one of its connection parameters");
  }

  private static SslMode secure(Properties properties, @Nullable Tls tls) {
    if (tls != null) {
      properties.put("sslmode", tls.verify() ? "verify-full" : "require");
      properties.remove("sslfactory");
      properties.remove("sslhostnameverifier");
      properties.putIfAbsent("sslrootcert", "system");
      if (tls.caFile() != null) {
        properties.put("sslrootcert", tls.caFile());
      }
    }
    // The word is libpq's.
    if (properties.remove("sslrootcert", "system")) {
      properties.putIfAbsent("sslmode", "verify-full");
      if (!properties.get("sslmode").equals("require")) {
        properties.putIfAbsent("sslfactory", JVM_TRUST);
      }
    }
    try {
      return SslMode.of(properties);
    } catch (SQLException e) {
      throw new SettingException(
          "url", "write sslmode as disable, allow, prefer, require, verify-ca or verify-full");
    }
  }

  /** Connects and logs in. Unless the user set them, the time-outs follow from the one given. */
  Connection connect(Duration timeout) throws StoreException {
    try {
      // All is in the properties, since the driver quotes its URL in errors.
      Connection connection = DriverManager.getConnection("jdbc:postgresql://", timed(timeout));
      if (!properties.containsKey("socketTimeout")) {
        connection.setNetworkTimeout(Runnable::run, millis(timeout));
      }
      return connection;
    } catch (SQLException e) {
      throw Errors.connecting(this, e);
    }
  }

  /** The driver's settings, for the report. */
  List<Profile.Setting> settings(Duration timeout) {
    Properties timed = timed(timeout);
    Set<String> names = new TreeSet<>(SHOWN);
    names.addAll(clientKeys);
    names.remove("socketTimeout");
    if (!watched && parts("PGHOST").length > 1) {
      names.add("hostRecheckSeconds");
    }
    List<Profile.Setting> settings = new ArrayList<>();
    for (String name : names) {
      PGProperty property = PGProperty.forName(name);
      String value = property == null ? null : property.getOrDefault(timed);
      boolean secret = name.toLowerCase(Locale.ROOT).matches(".*(password|arg)");
      settings.add(new Profile.Setting("client " + name, secret ? "***" : value));
    }
    String seconds = Double.toString(millis(timeout) / 1000.0);
    settings.add(
        new Profile.Setting(
            "client socketTimeout", properties.getProperty("socketTimeout", seconds)));
    settings.add(new Profile.Setting("client retries", "once, if a prepared statement is stale"));
    if (watched) {
      settings.add(new Profile.Setting("client role check", Watch.INTERVAL.toMillis() + " ms"));
    }
    return settings;
  }

  /** Whether TLS is on and verified, given what the server says of the connection. */
  String tls(boolean serverSeesTls) {
    if (sslMode == SslMode.DISABLE || !(sslMode.requireEncryption() || serverSeesTls)) {
      return "off";
    }
    if (!properties.getProperty("sslfactory", JVM_TRUST).equals(JVM_TRUST)
        || properties.containsKey("sslhostnameverifier")) {
      return "on, with checks of the user's own";
    }
    if (sslMode.verifyPeerName()) {
      return "verified";
    }
    return sslMode.verifyCertificate() ? "on, host name not verified" : "on, not verified";
  }

  /** The driver counts these in whole seconds, and takes 0 for no limit. */
  private Properties timed(Duration timeout) {
    Properties timed = new Properties();
    timed.putAll(properties);
    for (String name : List.of("connectTimeout", "loginTimeout", "socketTimeout")) {
      timed.putIfAbsent(name, Long.toString((millis(timeout) + 999L) / 1000));
    }
    return timed;
  }

  private static int millis(Duration timeout) {
    return (int) Math.max(1, Math.min(Duration.ofDays(1).toMillis(), timeout.toMillis()));
  }

  @Override
  public String toString() {
    return hosts().stream()
        .map(host -> host.properties.get("PGHOST") + ":" + host.properties.get("PGPORT"))
        .collect(joining(","));
  }
}
