package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.api.YcsbProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** YCSB's binding {@code cassandra-cql}, with the defaults of its release 0.17. */
final class YcsbCassandra implements YcsbBinding {
  private static final String HOSTS = "hosts";
  private static final String PORT = "port";
  private static final String DEBUG = "debug";
  private static final String KEYSPACE = "cassandra.keyspace";
  private static final String USER = "cassandra.username";
  private static final String PASSWORD = "cassandra.password";
  private static final String READ_LEVEL = "cassandra.readconsistencylevel";
  private static final String WRITE_LEVEL = "cassandra.writeconsistencylevel";
  private static final String MOST_CONNECTIONS = "cassandra.maxconnections";
  private static final String CORE_CONNECTIONS = "cassandra.coreconnections";
  private static final String CONNECT_TIMEOUT = "cassandra.connecttimeoutmillis";
  private static final String READ_TIMEOUT = "cassandra.readtimeoutmillis";
  private static final String TRACING = "cassandra.tracing";
  private static final String TLS = "cassandra.useSSL";

  @Override
  public List<String> names() {
    return List.of("cassandra-cql", "cassandra2-cql");
  }

  @Override
  public Set<String> properties() {
    return Set.of(
        HOSTS,
        PORT,
        DEBUG,
        KEYSPACE,
        USER,
        PASSWORD,
        READ_LEVEL,
        WRITE_LEVEL,
        MOST_CONNECTIONS,
        CORE_CONNECTIONS,
        CONNECT_TIMEOUT,
        READ_TIMEOUT,
        TRACING,
        TLS);
  }

  @Override
  public Access read(Map<String, String> properties) {
    YcsbProperties given = new YcsbProperties(properties);
    String hosts =
        Stream.of(given.required(HOSTS, "localhost").split(",", -1))
            .map(host -> YcsbProperties.host(HOSTS, host.strip()))
            .collect(joining(","));
    int port = given.number(PORT, 1, 65535).orElse(9042);
    String keyspace = name(KEYSPACE, given.text(KEYSPACE).orElse("ycsb"));
    given.text("table").ifPresent(table -> name("table", table));
    String url = "cassandra://" + hosts + ":" + port + "/" + keyspace;
    String user = given.verbatim(USER);
    String password = given.verbatim(PASSWORD);
    if (user != null && password == null) {
      throw new SettingException(PASSWORD, USER + " needs it; add this property");
    }
    if (user == null && password != null) {
      given.ignore(PASSWORD, "there is no " + USER);
    }
    if (user == null && given.flag(TLS, false)) {
      given.warn(TLS + " turns TLS on, which YCSB does only with a " + USER + ".");
    }
    if (given.flag(DEBUG, false)) {
      given.ignore(DEBUG, "storebench logs no statements");
    }
    levels(given);
    given.millis(READ_TIMEOUT);
    given.flag(TRACING, false);
    StoreSettings settings =
        StoreSettings.of("cassandra")
            .at(url, user, user == null ? null : password)
            .withClient(client(given));
    return new Access(settings, url, given.warnings());
  }

  @Override
  public Store open(Target target, String table, Map<String, String> properties)
      throws StoreException {
    YcsbProperties given = new YcsbProperties(properties);
    // With no operations, the schema counts on no table but the one.
    Target own =
        new Target(
            target.settings(),
            target.location(),
            name("table", table),
            new Layout(target.layout().fields(), Set.of()),
            target.connections(),
            given.millis(READ_TIMEOUT).orElse(target.timeout()));
    Endpoint endpoint = Endpoint.of(own.location(), own.settings());
    DriverSettings driver = new DriverSettings(endpoint, own, levels(given));
    Client client = Client.connect(endpoint, driver, own.timeout());
    return new YcsbRows(
        client, new Schema(client, own, endpoint), own, driver, given.flag(TRACING, false));
  }

  /** The name that CQL makes of the text: in lower case, unless it is in quotes. */
  private static String name(String property, String text) {
    if (!text.matches("\\w+|\"\\w+\"")) {
      throw new SettingException(
          property,
          "Cassandra has no name like '" + text + "'; write letters, digits and underscores");
    }
    return text.startsWith("\"") ? text.replace("\"", "") : text.toLowerCase(Locale.ROOT);
  }

  private static Levels levels(YcsbProperties given) {
    DefaultConsistencyLevel write = level(given, WRITE_LEVEL, Set.of("SERIAL", "LOCAL_SERIAL"));
    return new Levels(write, level(given, READ_LEVEL, Set.of("ANY")), write, write);
  }

  private static DefaultConsistencyLevel level(
      YcsbProperties given, String name, Set<String> unfit) {
    List<String> choices =
        Stream.of(DefaultConsistencyLevel.values())
            .map(Enum::name)
            .filter(level -> !unfit.contains(level))
            .toList();
    return DefaultConsistencyLevel.valueOf(given.choice(name, choices).orElse("ONE"));
  }

  private static Map<String, String> client(YcsbProperties given) {
    Map<String, String> options = new HashMap<>();
    Optional<Integer> most = given.number(MOST_CONNECTIONS, 1);
    Optional<Integer> core = given.number(CORE_CONNECTIONS, 1);
    if (most.isPresent() && core.isPresent() && !most.equals(core)) {
      given.ignore(CORE_CONNECTIONS, "today's driver always holds " + MOST_CONNECTIONS + " open");
    }
    options.put(
        DefaultDriverOption.CONNECTION_POOL_LOCAL_SIZE.getPath(),
        most.or(() -> core).orElse(1).toString());
    given
        .millis(CONNECT_TIMEOUT)
        .ifPresent(
            time ->
                options.put(
                    DefaultDriverOption.CONNECTION_CONNECT_TIMEOUT.getPath(),
                    time.toMillis() + "ms"));
    if (given.flag(TLS, false)) {
      // As in YCSB: the JVM's own key and trust stores, and no check of the host's name.
      options.put(
          DefaultDriverOption.SSL_ENGINE_FACTORY_CLASS.getPath(), "DefaultSslEngineFactory");
      options.put(DefaultDriverOption.SSL_HOSTNAME_VALIDATION.getPath(), "false");
    }
    return options;
  }
}
