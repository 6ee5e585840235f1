package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** The recipe's server, which also lets in its superuser, and other accounts by password. */
record Server(Nodes nodes) implements AutoCloseable {
  static final StoreSettings HOSTED = StoreSettings.of("postgres");
  static final Layout LAYOUT = new Layout(List.of("field0"), EnumSet.allOf(Operation.class));
  static final Requests REQUESTS = new Requests(LAYOUT);
  static final Duration PATIENT = Duration.ofSeconds(30);

  static Server start(StoreSettings settings, Path folder) throws Exception {
    Recipe recipe =
        new Recipe() {
          @Override
          public List<Software> software() {
            return new PostgresRecipe().software();
          }

          @Override
          public Deployment prepare(StoreSettings settings, Site site) throws IOException {
            Deployment deployment = new PostgresRecipe().prepare(settings, site);
            Files.writeString(
                deployment.nodes().get(0).folder().resolve("pg_hba.conf"),
                """
                host all postgres,storebench 127.0.0.1/32 trust
                host all all 127.0.0.1/32 scram-sha-256
                """);
            return deployment;
          }
        };
    return new Server(Nodes.start(recipe, settings, folder));
  }

  String url() {
    return nodes.deployment().url();
  }

  String address() {
    return url().replaceAll(".*//|/.*", "");
  }

  Store open(String namespace) throws StoreException {
    return open(HOSTED.at(url(), null, null), namespace, LAYOUT, PATIENT);
  }

  static Store open(StoreSettings settings, String namespace, Layout layout, Duration timeout)
      throws StoreException {
    PostgresAdapter adapter = new PostgresAdapter();
    adapter.check(settings);
    return adapter.open(new Target(settings, settings.url(), namespace, layout, 4, timeout));
  }

  /** Runs statements as the superuser. */
  void execute(String... statements) throws SQLException {
    try (Connection connection = superuser();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  List<String> ask(String sql) throws SQLException {
    try (Connection connection = superuser()) {
      return Client.column(connection, sql);
    }
  }

  Connection superuser() throws SQLException {
    return DriverManager.getConnection(url() + "&user=postgres");
  }

  static Map<String, String> settings(Profile profile) {
    Map<String, String> settings = new HashMap<>();
    profile.settings().forEach(setting -> settings.put(setting.name(), setting.value()));
    return settings;
  }

  static void eventually(String fact, Callable<Boolean> condition) throws Exception {
    long startNanos = System.nanoTime();
    while (!condition.call()) {
      assertThat(System.nanoTime() - startNanos).as(fact).isLessThan(TimeUnit.MINUTES.toNanos(1));
      Thread.sleep(50);
    }
  }

  @Override
  public void close() {
    nodes.close();
  }
}
