package dev.storebench.adapters.postgres;

import static dev.storebench.adapters.postgres.Server.HOSTED;
import static dev.storebench.adapters.postgres.Server.LAYOUT;
import static dev.storebench.adapters.postgres.Server.PATIENT;
import static dev.storebench.adapters.postgres.Server.REQUESTS;
import static dev.storebench.adapters.postgres.Server.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.ClusterContract;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(400)
@EnabledOnOs(OS.LINUX)
class PatroniIT extends ClusterContract {
  private static final Replication CLUSTER =
      Replication.of(Patroni.TOPOLOGY).withFailureTimeout(Duration.ofSeconds(6));
  private static final Replication SPREAD = CLUSTER.with(Acknowledge.MAJORITY, ReadFrom.ANY);

  @Override
  protected Adapter adapter() {
    return new PostgresAdapter();
  }

  @Override
  protected StoreSettings settings() {
    return HOSTED
        .withMemory(128 << 20)
        .withServer(Map.of("work_mem", "8MB", "max_connections", "200"))
        .withReplication(CLUSTER);
  }

  @BeforeEach
  void awaitInStep() throws Exception {
    nodes().await("being in step", cluster()::inStep);
  }

  @Test
  void everyNodeHasTheSettingsAndTheTimersAreThoseInForce() throws Exception {
    for (Node node : cluster().nodes()) {
      String settings =
          "SELECT current_setting(name) FROM unnest("
              + "'{shared_buffers, work_mem, max_connections}'::text[]) AS name";
      assertThat(ask(node, settings)).containsExactly("32MB", "8MB", "200");
    }
    boolean raised = nodes().log(cluster().nodes().get(0)).contains("can't be smaller than");
    assertThat(cluster().timers())
        .extracting(Profile.Setting::value)
        .isEqualTo(
            raised ? List.of("20 s", "2 s", "3 s", "1 s") : List.of("6 s", "2 s", "2 s", "1 s"));
  }

  @Test
  void superuserAndEtcdNeedAPasswordThatNoLogShows() throws Exception {
    Node first = cluster().nodes().get(0);
    String config = Files.readString(first.folder().resolve("patroni.yml"));
    assertThatThrownBy(() -> DriverManager.getConnection(urlOf(first) + "&user=postgres"))
        .hasMessageContaining("no password");
    URI range = URI.create("http://" + find("host: (\\S+)", config) + "/v3/kv/range");
    HttpURLConnection etcd = (HttpURLConnection) range.toURL().openConnection(Proxy.NO_PROXY);
    etcd.setDoOutput(true);
    etcd.getOutputStream().write("{\"key\": \"Lw==\"}".getBytes(StandardCharsets.UTF_8));
    assertThat(etcd.getResponseCode()).isBetween(400, 403);
    for (Node node : cluster().nodes()) {
      assertThat(nodes().log(node)).doesNotContain(find("password: '([^']+)", config));
    }
  }

  @Test
  void everyFamilyWorksAndReadsAreSpreadOverAllNodes() throws Exception {
    Layout expiring = new Layout(LAYOUT.fields(), LAYOUT.operations(), true);
    try (Store store = open(SPREAD, "storebench_all", expiring, PATIENT)) {
      store.create();
      Request brief = REQUESTS.insert("brief", "1");
      brief.setTtlSeconds(1);
      store.load(List.of(REQUESTS.insert("a", "1"), REQUESTS.insert("b", "1"), brief));
      store.loadItems(List.of(REQUESTS.append("s", 1, 1, "x")));
      store.create();
      store.upsert(REQUESTS.write(Operation.UPSERT, "c", "1"));
      assertThat(store.update(REQUESTS.update("a", 0, "2"))).isTrue();
      store.delete(REQUESTS.delete("b"));
      store.append(REQUESTS.append("s", 2, 2, "y"));
      store.increment(REQUESTS.increment("n", 3));
      store.writeNote("note");
      eventually("the sweep", () -> ask(leader(), "TABLE storebench_all").size() == 2);
      store.settle();
      for (int i = 0; i < 3; i++) {
        assertThat(Answer.to(REQUESTS.scan("a", 9), store))
            .extracting(Answer.Found::key)
            .containsExactly("a", "c");
      }
      for (Node node : cluster().nodes()) {
        assertThat(ask(node, "SELECT query FROM pg_stat_activity"))
            .as(node.name())
            .anyMatch(query -> query.contains("\"$key\" >="));
      }
      assertThat(Answer.items(REQUESTS.range("s", 0, 9, 9), store)).hasSize(2);
      for (int i = 0; i < 3; i++) {
        assertThat(store.strongest().total(REQUESTS.total("n"))).isEqualTo(3);
      }
      assertThat(store.readNote()).contains("note");
      assertThat(store.overlapsRequests()).isTrue();
      store.remove();
      assertThat(store.namespaces()).doesNotContain("storebench_all");
    }
  }

  @Test
  void writeThatNoStandbyConfirmsIsUnknownUnlessTheUrlsUserAsksForOneCopy() throws Exception {
    Node leader = leader();
    List<Node> standbys = cluster().nodes().stream().filter(node -> !node.equals(leader)).toList();
    StoreSettings alone =
        HOSTED
            .at(cluster().url(), null, null)
            .withReplication(Replication.SINGLE.with(Acknowledge.ONE, ReadFrom.PRIMARY));
    try (Store strict = open(CLUSTER, "storebench_strict", LAYOUT, PATIENT);
        Store lax = Server.open(alone, "storebench_strict", LAYOUT, PATIENT)) {
      strict.create();
      int logged = nodes().log(leader).length();
      standbys.forEach(nodes()::kill);
      try {
        Pattern noticed =
            Pattern.compile("No standbys available|No active replication connections");
        eventually("Patroni has noticed", () -> noticed.matcher(nodes().log(leader)).find(logged));
        assertThat(cluster().inStep()).isFalse();
        lax.insert(REQUESTS.insert("alone", "1"));
        assertThat(lax.describe().copies()).isEqualTo(1);

        CompletableFuture<StoreException> write = failing(strict, "waiting");
        String cancel =
            "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
        eventually("the write waits", () -> !ask(leader, cancel).isEmpty());
        assertThat(write.get().errorClass()).isEqualTo("unreplicated");
        assertThat(write.get().mayHaveTakenEffect()).isTrue();
      } finally {
        for (Node standby : standbys) {
          nodes().launch(standby);
        }
      }
    }
  }

  @Test
  void writeOnAFrozenPrimaryEndsAtThePromotionAndTheNodeRejoinsByItself() throws Exception {
    Node frozen = leader();
    Layout own = new Layout(LAYOUT.fields(), LAYOUT.operations(), false, Scope.OWN);
    Statement insert = Limits.LANGUAGE.read("INSERT INTO t VALUES (:n) RETURNING n").get(0);
    try (Store store = open(CLUSTER, "storebench_frozen", own, Duration.ofHours(1))) {
      store.create();
      store.statements().setUp(Limits.LANGUAGE.read("CREATE TABLE t (n int)").get(0));
      store.insert(REQUESTS.insert("before", "1"));
      nodes().signal(frozen, "STOP");
      try {
        StoreException stuck = failing(store, "stuck").get(2, TimeUnit.MINUTES);
        assertThat(stuck.mayHaveTakenEffect()).isTrue();
        store.insert(REQUESTS.insert("after", "1"));
        assertThat(store.statements().run(new Bound(insert, List.of(7L))).values())
            .containsExactly(List.of(7L));
        assertThat(leader()).isNotEqualTo(frozen);
      } finally {
        // Thawed, Patroni 3.0.2 may take the leader's key back.
        nodes().kill(frozen);
        nodes().launch(frozen);
      }
      awaitInStep();
      assertThat(ask(frozen, "SELECT \"$key\" FROM storebench_frozen"))
          .containsExactlyInAnyOrder("before", "after");
      assertThat(nodes().log(frozen)).contains("pg_rewind exit code=0");
    }
  }

  @Test
  void nodeEndsWithItsPostgresWhenPatroniDies() throws Exception {
    Node leader = leader();
    Node node = cluster().nodes().stream().filter(n -> !n.equals(leader)).toList().get(0);
    String pid = Files.readAllLines(node.folder().resolve("data/postmaster.pid")).get(0);
    ProcessHandle postmaster = ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
    ProcessHandle head = postmaster.parent().orElseThrow();
    assertThat(head.parent()).contains(ProcessHandle.current());
    List<ProcessHandle> family = head.descendants().toList();

    head.children()
        .filter(child -> !child.equals(postmaster))
        .forEach(ProcessHandle::destroyForcibly);

    head.onExit().get(1, TimeUnit.MINUTES);
    assertThat(family).noneMatch(ProcessHandle::isAlive);
    nodes().kill(node);
    nodes().launch(node);
  }

  private Recipe.Deployment cluster() {
    return nodes().deployment();
  }

  private Node leader() {
    return cluster().leaders().get(0);
  }

  private Store open(Replication replication, String namespace, Layout layout, Duration timeout)
      throws StoreException {
    StoreSettings settings = settings().withReplication(replication);
    return adapter().open(new Target(settings, cluster().url(), namespace, layout, 4, timeout));
  }

  private static CompletableFuture<StoreException> failing(Store store, String key) {
    return CompletableFuture.supplyAsync(
        () ->
            catchThrowableOfType(
                StoreException.class, () -> store.insert(REQUESTS.insert(key, "1"))));
  }

  private String urlOf(Node node) {
    List<String> addresses = List.of(find("//([^/]+)", cluster().url()).split(",", -1));
    return PostgresRecipe.url(addresses.get(cluster().nodes().indexOf(node)));
  }

  private List<String> ask(Node node, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(urlOf(node))) {
      return Client.column(connection, sql);
    }
  }

  private static String find(String regex, String text) {
    Matcher found = Pattern.compile(regex).matcher(text);
    assertThat(found.find()).as(regex).isTrue();
    return found.group(1);
  }
}
