package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Certificates;
import dev.storebench.adapters.testkit.Nodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The recipe's node with accounts and optional TLS, standing in for a user's own server. */
final class SecuredNode implements AutoCloseable {
  /** The server's own time-outs, wide enough for a machine that stalls. */
  static final Map<String, String> PATIENT =
      Map.of(
          "read_request_timeout", "60s",
          "write_request_timeout", "60s",
          "counter_write_request_timeout", "60s",
          "native_transport_timeout", "60s");

  static final String ADMIN = "cassandra";

  /** That of the account "bench". */
  static final String PASSWORD = "s3cret/p@ss";

  final Certificates certificates;
  final Nodes nodes;
  final int port;
  private final CqlSession admin;
  private final List<Store> opened = new ArrayList<>();
  private int namespaces;

  SecuredNode(Path folder, StoreSettings settings) throws Exception {
    certificates = Certificates.create(folder);
    nodes = Nodes.start(new Secured(certificates), settings, folder);
    port = Integer.parseInt(nodes.deployment().url().replaceFirst(".*:", ""));
    try {
      admin = logIn();
    } catch (Exception e) {
      nodes.close();
      throw e;
    }
  }

  /** The first account is made a moment after the node begins to answer. */
  private CqlSession logIn() throws Exception {
    StoreSettings settings = StoreSettings.of("cassandra").at(url(""), ADMIN, ADMIN);
    Endpoint endpoint = Endpoint.of(url(""), settings);
    Layout layout = new Layout(List.of("a"), Set.of());
    Target target = new Target(settings, url(""), "none", layout, 1, Duration.ofMinutes(1));
    for (int attempt = 1; ; attempt++) {
      try {
        return Sessions.connect(endpoint, new DriverSettings(endpoint, target));
      } catch (StoreException e) {
        if (attempt == 120) {
          throw e;
        }
        Thread.sleep(500);
      }
    }
  }

  String url(String rest) {
    return "cassandra://127.0.0.1:" + port + rest;
  }

  /** Runs a statement as the superuser. */
  List<Row> run(String cql) {
    return admin.execute(cql).all();
  }

  List<String> tables(String keyspace) {
    return run(
            "SELECT table_name FROM system_schema.tables WHERE keyspace_name = '" + keyspace + "'")
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  StoreSettings admin(String rest) {
    return StoreSettings.of("cassandra").at(url(rest), ADMIN, ADMIN);
  }

  StoreSettings bench(String rest) {
    return StoreSettings.of("cassandra").at(url(rest), "bench", PASSWORD);
  }

  Store created(StoreSettings settings, Layout layout) throws StoreException {
    Store store = open(settings, layout);
    store.create();
    return store;
  }

  Store open(StoreSettings settings, Layout layout) throws StoreException {
    return open(settings, layout, Duration.ofMinutes(1));
  }

  Store open(StoreSettings settings, Layout layout, Duration timeout) throws StoreException {
    Target target = new Target(settings, settings.url(), namespace(), layout, 1, timeout);
    Store store = new CassandraAdapter().open(target);
    opened.add(store);
    return store;
  }

  void closeStores() {
    opened.forEach(Store::close);
    opened.clear();
  }

  /** The one that stores are opened in. */
  String namespace() {
    return "storebench_" + namespaces;
  }

  String nextNamespace() {
    namespaces++;
    return namespace();
  }

  @Override
  public void close() {
    admin.forceCloseAsync();
    nodes.close();
  }

  private record Secured(Certificates certificates) implements Recipe {
    @Override
    public List<Software> software() {
      return new CassandraRecipe().software();
    }

    @Override
    public Deployment prepare(StoreSettings settings, Site site) throws IOException {
      Deployment deployment = new CassandraRecipe().prepare(settings, site);
      Path folder = deployment.nodes().get(0).folder();
      Map<String, Object> values =
          Map.of("keystore", certificates.keyStore(), "password", Certificates.PASSWORD);
      Files.writeString(
          folder.resolve("cassandra.yaml"),
          Resources.filled(Resources.text("secured.yaml"), values),
          StandardOpenOption.APPEND);
      Files.writeString(
          folder.resolve("jvm.options"),
          "-Dcassandra.superuser_setup_delay_ms=0\n",
          StandardOpenOption.APPEND);
      return deployment;
    }
  }
}
