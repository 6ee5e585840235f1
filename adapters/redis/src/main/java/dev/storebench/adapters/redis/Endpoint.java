package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import java.io.IOException;
import java.net.Socket;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisProtocol;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;

/** Where a server is and how to log in. As text it is host and port, with no secret. */
final class Endpoint {
  /** Wider than java.net.URI, which refuses underscores in hosts and quotes what it refuses. */
  private static final Pattern URL =
      Pattern.compile(
          "(?i)redis(?<tls>s)?://(?:(?<login>.*)@)?(?<host>\\[[0-9a-f:.]+]|[\\w.-]+)"
              + "(?::(?<port>\\d{1,5}))?(?:/(?<database>\\d{1,9})?)?"
              + "(?:\\?protocol=(?<protocol>[23]))?");

  private static final int DEFAULT_PORT = 6379;

  private final HostAndPort address;
  private final @Nullable Tls tls;
  private final @Nullable SSLSocketFactory secureSockets;
  private final int database;
  private @Nullable String user;
  private @Nullable String password;
  private @Nullable String clientName;
  private boolean resp3;

  /** Reads a URL. The settings' user, password and client keys win over it. */
  static Endpoint of(String url, StoreSettings settings) {
    Matcher parts = URL.matcher(url.strip());
    if (!parts.matches()) {
      throw new SettingException(
          "url", "this is not a Redis URL; write redis://[user:password@]host[:port][/database]");
    }
    return new Endpoint(parts, settings);
  }

  private Endpoint(Matcher url, StoreSettings settings) {
    int port = url.group("port") == null ? DEFAULT_PORT : Integer.parseInt(url.group("port"));
    if (port < 1 || port > 65535) {
      throw new SettingException("url", "write a port from 1 to 65535");
    }
    address = new HostAndPort(url.group("host"), port);
    tls = settings.tls() == null && url.group("tls") != null ? new Tls(null, true) : settings.tls();
    secureSockets = tls == null ? null : tls.context().getSocketFactory();
    database = url.group("database") == null ? 0 : Integer.parseInt(url.group("database"));
    resp3 = "3".equals(url.group("protocol"));
    String[] login = Objects.toString(url.group("login"), "").split(":", 2);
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
    settings.client().forEach(this::setClientKey);
  }

  private void setClientKey(String key, String text) {
    String name = key.strip().toLowerCase(Locale.ROOT);
    String value = text.strip();
    if (name.equals("protocol") && value.matches("[23]")) {
      resp3 = value.equals("3");
    } else if (name.equals("client-name") && value.matches("[!-~]+")) {
      clientName = value;
    } else {
      throw new SettingException(
          "client",
          "cannot use '" + key + "'; write protocol (2 or 3) or client-name (with no spaces)");
    }
  }

  private static @Nullable String decode(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return text.isEmpty() ? null : URLDecoder.decode(escaped, UTF_8);
  }

  /** Connects and logs in. With no login, TLS or client keys, this waits for no answer. */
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
    DefaultJedisClientConfig built = config.build();
    DefaultJedisSocketFactory sockets = new DefaultJedisSocketFactory(address, built);
    return new Connection(() -> secured(sockets.createSocket()), built);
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
