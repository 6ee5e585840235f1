package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import java.io.IOException;
import java.net.Socket;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;

/** Where a server is and how to log in. As text it is host and port, with no secret. */
final class Endpoint {
  /** A user's server or its proxy may close idle connections, and a request on one is unknown. */
  private static final Duration OWN_SERVERS_IDLE_LIMIT = Duration.ofSeconds(30);

  private final HostAndPort address;
  private final @Nullable Tls tls;
  private final @Nullable SSLSocketFactory secureSockets;
  private final int database;
  private final Duration idleLimit;
  private final @Nullable String gateway;
  private @Nullable String user;
  private @Nullable String password;
  private @Nullable String clientName;
  private boolean resp3;
  private boolean readsReplicas;
  private @Nullable String sentinelUser;
  private @Nullable String sentinelPassword;

  /** The first host of a URL. The settings' user, password and client keys win over the URL. */
  static Endpoint of(String url, StoreSettings settings) {
    return new Endpoint(Url.parse(url), settings);
  }

  private Endpoint(Url url, StoreSettings settings) {
    address = url.hosts().get(0);
    gateway = settings.gateway();
    idleLimit = settings.url() == null ? Client.NO_IDLE_LIMIT : OWN_SERVERS_IDLE_LIMIT;
    tls = settings.tls() == null && url.tls() ? new Tls(null, true) : settings.tls();
    secureSockets = tls == null ? null : tls.context().getSocketFactory();
    database = url.database();
    resp3 = url.resp3();
    readsReplicas =
        url.kind() == Url.Kind.CLUSTER && settings.replication().readFrom() == ReadFrom.ANY;
    String[] login = url.login().split(":", 2);
    if (login.length == 2) {
      user = decode(login[0]);
      password = decode(login[1]);
    } else if (settings.password() != null) {
      user = decode(login[0]);
    } else {
      // A single word is the password, as it is to redis-cli.
      password = decode(login[0]);
    }
    user = settings.user() != null ? settings.user() : user;
    password = settings.password() != null ? settings.password() : password;
    if (user != null && password == null) {
      // Jedis would skip the login, and the run would measure another account.
      throw new SettingException("password", "a Redis user needs a password; add this key");
    }
    boolean ownSentinels = url.kind() == Url.Kind.SENTINEL && settings.url() != null;
    settings.client().forEach((key, text) -> setClientKey(key, text, ownSentinels));
    if (sentinelUser != null && sentinelPassword == null) {
      throw new SettingException("client", "sentinel-user needs a sentinel-password; add that key");
    }
  }

  /** With the TLS and the client name of another, and no login. */
  private Endpoint(Endpoint other, HostAndPort address, int database) {
    this.address = address;
    this.database = database;
    gateway = other.gateway;
    idleLimit = other.idleLimit;
    tls = other.tls;
    secureSockets = other.secureSockets;
    clientName = other.clientName;
  }

  /** Another server, reached in the same way. */
  Endpoint at(HostAndPort server) {
    Endpoint other = new Endpoint(this, server, database);
    other.user = user;
    other.password = password;
    other.resp3 = resp3;
    other.readsReplicas = readsReplicas;
    return other;
  }

  /** How long a connection may lie idle before it is replaced, within a request's time. */
  Duration idleLimit() {
    return idleLimit;
  }

  /** Sentinels have accounts of their own, and no databases. */
  Endpoint forSentinels() {
    Endpoint sentinel = new Endpoint(this, address, 0);
    sentinel.user = sentinelUser;
    sentinel.password = sentinelPassword;
    return sentinel;
  }

  private void setClientKey(String key, String text, boolean ownSentinels) {
    String name = key.strip().toLowerCase(Locale.ROOT);
    String value = text.strip();
    if (name.equals("protocol") && value.matches("[23]")) {
      resp3 = value.equals("3");
    } else if (name.equals("client-name") && value.matches("[!-~]+")) {
      clientName = value;
    } else if (name.equals("sentinel-user") && ownSentinels) {
      sentinelUser = value;
    } else if (name.equals("sentinel-password") && ownSentinels) {
      sentinelPassword = text;
    } else {
      throw new SettingException(
          "client",
          "cannot use '"
              + key
              + "'; write protocol (2 or 3), client-name (with no spaces) or, with a redis-sentinel:// url, sentinel-user and sentinel-password");
    }
  }

  private static @Nullable String decode(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return text.isEmpty() ? null : URLDecoder.decode(escaped, UTF_8);
  }

  /** Connects and logs in. With no login, TLS, gateway or client keys, this waits for no answer. */
  Connection connect(int timeoutMillis) {
    DefaultJedisClientConfig.Builder config =
        DefaultJedisClientConfig.builder()
            .timeoutMillis(timeoutMillis)
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
            .user(user)
            .password(password)
            .database(database)
            .clientName(clientName);
    if (resp3) {
      config.protocol(RedisProtocol.RESP3);
    } else {
      config.serverDefaultProtocol();
    }
    if (readsReplicas) {
      config.readOnlyForRedisClusterReplicas();
    }
    DefaultJedisClientConfig built = config.build();
    HostAndPort reached = gateway == null ? address : new HostAndPort(gateway, address.getPort());
    DefaultJedisSocketFactory sockets = new DefaultJedisSocketFactory(reached, built);
    Connection connection = new StatusConnection(() -> secured(sockets.createSocket()), built);
    if (gateway != null) {
      greet(connection);
    }
    return connection;
  }

  /**
   * The proxy of a mapped port accepts connections for a dead node. A request sent there would end
   * as unknown, though it provably failed. Any reply shows a server, also an error.
   */
  private static void greet(Connection connection) {
    try {
      connection.sendCommand(new CommandArguments(Command.PING));
      connection.getMany(1);
    } catch (JedisConnectionException e) {
      Client.disconnect(connection);
      throw e;
    }
  }

  /**
   * Jedis shakes hands in the first command, whose outcome a bad certificate would make unknown.
   */
  private Socket secured(Socket socket) {
    if (secureSockets == null) {
      return socket;
    }
    try {
      SSLSocket secure =
          (SSLSocket)
              secureSockets.createSocket(socket, address.getHost(), address.getPort(), true);
      // The trust manager checks the name, so one that trusts anyone ignores this.
      SSLParameters parameters = secure.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      secure.setSSLParameters(parameters);
      secure.startHandshake();
      return secure;
    } catch (IOException e) {
      IOUtils.closeQuietly(socket);
      throw new JedisConnectionException(e);
    }
  }

  /** The driver's settings, for the report. */
  List<Profile.Setting> settings(Duration timeout) {
    return List.of(
        new Profile.Setting("client protocol", resp3 ? "RESP3" : "RESP2"),
        new Profile.Setting(
            "client TLS", tls == null ? "off" : tls.verify() ? "verified" : "not verified"),
        new Profile.Setting("client timeout", timeout.toMillis() + " ms"),
        new Profile.Setting("client retries", "none"));
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
