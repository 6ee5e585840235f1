package dev.storebench.adapters.redis;

import static dev.storebench.adapters.redis.Commands.batch;
import static dev.storebench.adapters.redis.Commands.bound;
import static dev.storebench.adapters.redis.Commands.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.ClusterContract;
import dev.storebench.adapters.testkit.Requests;
import dev.storebench.adapters.testkit.Sent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** What holds for Sentinel and for Cluster alike. */
abstract class RedisTopologyContract extends ClusterContract {
  static final Duration PATIENT = Duration.ofSeconds(20);
  static final Layout LAYOUT = new Layout(List.of("a"), EnumSet.of(Operation.READ));

  final Requests requests = new Requests(LAYOUT);
  private final List<Store> opened = new ArrayList<>();
  private int namespaces;

  @Override
  protected final Adapter adapter() {
    return new RedisAdapter();
  }

  static StoreSettings small(Replication replication) {
    return StoreSettings.of("redis")
        .withMemory(64 << 20)
        .withDurability(Durability.ASYNC)
        .withServer(Map.of("hz", "20"))
        .withReplication(replication.withFailureTimeout(Duration.ofSeconds(2)));
  }

  @AfterEach
  final void closeStores() throws Exception {
    opened.forEach(Store::close);
    opened.clear();
    nodes().await("being in step", nodes().deployment()::inStep);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  final void everyFamilyOfOperationsWorks(boolean expires) throws Exception {
    Layout layout = new Layout(List.of("a"), EnumSet.allOf(Operation.class), expires);
    Store store = open(asking(Acknowledge.ALL, ReadFrom.ANY), layout, PATIENT);
    String namespace = "storebench_" + namespaces;
    store.create();
    onEach(Jedis::scriptFlush);
    store.load(IntStream.range(10, 40).mapToObj(i -> requests.insert("k" + i, "v")).toList());
    store.loadItems(
        IntStream.range(0, 9).mapToObj(i -> requests.append("s" + i, 1, 1, "")).toList());
    store.settle();
    store.insert(requests.insert("k40", "new"));
    store.delete(requests.delete("k11"));
    store.append(requests.append("s8", 2, 1, "item"));
    store.increment(requests.increment("c", 7));
    store.writeNote("note");

    assertThat(store.update(requests.update("k12", 0, "changed"))).isTrue();
    assertThat(Answer.to(requests.scan("k", 99), store))
        .hasSize(30)
        .startsWith(found("k10", "v"), found("k12", "changed"), found("k13", "v"))
        .endsWith(found("k40", "new"));
    assertThat(Answer.items(requests.range("s8", 0, 9, 9), store)).hasSize(2);
    assertThat(store.total(requests.total("c"))).isEqualTo(7);
    assertThat(store.readNote()).contains("note");
    assertThat(store.namespaces()).contains(namespace);
    store.remove();
    nodes().await("being in step", nodes().deployment()::inStep);
    assertThat(onEach(server -> server.keys(namespace + ":*"))).allMatch(keys -> keys.isEmpty());
  }

  @Test
  final void statementsReachTheirShardsAndWritesWaitForReplicas() throws Exception {
    Store store = open(asking(Acknowledge.ALL, ReadFrom.ANY), Commands.layout(Scope.OWN), PATIENT);
    Statements statements = store.statements();
    List<Long> ids = LongStream.range(0, 20).boxed().toList();
    statements.check(bound("LMPOP 2 {u}a {u}b LEFT"));
    statements.load(ids.stream().map(id -> bound("SET k::id :id", id)).toList());
    store.settle();
    onEach(Jedis::configResetStat);

    assertThat(statements.together(ids.stream().map(id -> bound("GET k::id", id)).toList(), false))
        .flatMap(Commands::column)
        .isEqualTo(ids.stream().map(String::valueOf).toList());
    assertThat(statements.together(batch("PING", "RPUSH {u}b x y", "INCR {u}n"), true))
        .flatMap(Commands::column)
        .containsExactly("PONG", 2L, 1L);
    assertThat(column(statements.run(bound("BLMPOP 1 2 {u}a {u}b LEFT"))))
        .containsExactly("{u}b", List.of("x"));
    assertThat(column(statements.runStrongest(bound("LRANGE {u}b 0 -1")))).containsExactly("y");
    assertThat(onEach(server -> server.info("commandstats")))
        .filteredOn(counts -> counts.contains("cmdstat_wait:"))
        .singleElement()
        .asString()
        .contains("cmdstat_wait:calls=2,");
    store.remove();
    assertThat(store.namespaces()).doesNotContain(namespace());
  }

  @Test
  final void expiredRecordsLeaveTheIndex() throws Exception {
    Store store =
        open(settings(), new Layout(List.of("a"), EnumSet.of(Operation.SCAN), true), PATIENT);
    String pattern = "storebench_" + namespaces + ":*";
    for (int i = 0; i < 9; i++) {
      Request insert = requests.insert("k" + i, "v");
      insert.setTtlSeconds(1);
      store.insert(insert);
    }
    nodes().await("expiry", () -> onEach(s -> s.keys(pattern)).stream().allMatch(k -> k.isEmpty()));
  }

  @Test
  final void everyNodeHasTheStoresSettings() {
    assertThat(onEach(server -> server.configGet("hz", "appendfsync", "maxmemory")))
        .containsOnly(Map.of("hz", "20", "appendfsync", "everysec", "maxmemory", "67108864"));
  }

  @Test
  final void readsFromAnyReachEveryNodeAndTheStrongestOnlyPrimaries() throws Exception {
    Store store = open(asking(Acknowledge.ONE, ReadFrom.ANY), LAYOUT, PATIENT);
    onEach(Jedis::configResetStat);
    readMany(store.strongest());
    assertThat(readers()).isEqualTo(nodes().deployment().leaders());
    nodes()
        .await(
            "reads on all nodes",
            () -> readMany(store) && readers().equals(nodes().deployment().nodes()));
  }

  @Test
  final void pipelinedWritesShareAWaitAndPipelinedReadsReachEveryNode() throws Exception {
    Store store = open(asking(Acknowledge.ALL, ReadFrom.ANY), LAYOUT, PATIENT);
    List<String> keys = IntStream.range(0, 300).mapToObj(i -> "k" + i).toList();
    onEach(Jedis::configResetStat);

    List<Sent> writes =
        Sent.through(store, keys.stream().map(key -> requests.insert(key, key)).toList());
    List<Sent> reads = Sent.through(store, keys.stream().map(requests::read).toList());

    assertThat(writes).extracting(Sent::outcome).containsOnly("ok");
    assertThat(reads.stream().flatMap(read -> read.records().stream()))
        .containsExactlyElementsOf(keys.stream().map(key -> found(key, key)).toList());
    assertThat(readers()).isEqualTo(nodes().deployment().nodes());
    assertThat(nodes().deployment().leaders())
        .allMatch(
            leader -> on(leader, s -> s.info("commandstats")).contains("cmdstat_wait:calls=1,"));
  }

  @Test
  final void deadReplicaHoldsUpSettlingLeavesWritesUnknownAndIsReadAround() throws Exception {
    Store store = open(asking(Acknowledge.ALL, ReadFrom.ANY), LAYOUT, Duration.ofSeconds(1));
    List<Node> leaders = nodes().deployment().leaders();
    Node replica =
        nodes().deployment().nodes().stream().filter(n -> !leaders.contains(n)).toList().get(0);
    FutureTask<Boolean> settling =
        new FutureTask<>(
            () -> {
              store.settle();
              return true;
            });
    nodes().kill(replica);
    try {
      StoreException error = null;
      String key = "";
      for (int i = 0; error == null && i < 50; i++) {
        key = "k" + i;
        Request insert = requests.insert(key, "v");
        error = catchThrowableOfType(StoreException.class, () -> store.insert(insert));
      }
      assertThat(error).isNotNull();
      Survey.inBackground("settling", settling);
      // On a busy machine the socket's time-out may come before WAIT's.
      assertThat(error.errorClass()).isIn("too-few-copies", "timeout");
      assertThat(error.mayHaveTakenEffect()).isTrue();
      assertThat(Answer.to(requests.read(key), store.strongest())).hasSize(1);
      List<Request> together = List.of(requests.update(key, 0, "w"), requests.read(key));
      assertThat(Sent.through(store.strongest(), together))
          .extracting(Sent::outcome)
          .containsExactly("unknown", "ok");
      nodes().await("reads that avoid the dead", () -> readMany(store));
      assertThat(settling).isNotDone();
    } finally {
      nodes().launch(replica);
    }
    settling.get();
    nodes().await("being in step", nodes().deployment()::inStep);
    nodes().await("reads on the replica", () -> readMany(store) && readers().contains(replica));
  }

  @Test
  final void usersOwnClusterWaitsForReplicasOnlyWhenAsked() throws Exception {
    StoreSettings own = StoreSettings.of("redis").at(nodes().deployment().url(), null, null);
    Replication all = Replication.SINGLE.with(Acknowledge.ALL, ReadFrom.PRIMARY);
    Store resp3 =
        open(own.withReplication(all).withClient(Map.of("protocol", "3")), LAYOUT, PATIENT);

    assertThat(open(own, LAYOUT, PATIENT).describe().copies()).isEqualTo(1);
    assertThat(resp3.describe().copies()).isEqualTo(settings().replication().copies());
    resp3.insert(requests.insert("k", "v"));
    assertThat(Answer.to(requests.read("k"), resp3)).containsExactly(found("k", "v"));
  }

  final StoreSettings asking(Acknowledge acknowledge, ReadFrom readFrom) {
    return settings().withReplication(settings().replication().with(acknowledge, readFrom));
  }

  /** Opens a store in the namespace {@link #namespace}, which is new. */
  final Store open(StoreSettings settings, Layout layout, Duration timeout) throws StoreException {
    adapter().check(settings);
    namespaces++;
    String url = settings.url() != null ? settings.url() : nodes().deployment().url();
    Store store = adapter().open(new Target(settings, url, namespace(), layout, 2, timeout));
    opened.add(store);
    return store;
  }

  final String namespace() {
    return "storebench_" + namespaces;
  }

  static int port(Node node) {
    try {
      return Files.readAllLines(node.folder().resolve("redis.conf")).stream()
          .filter(line -> line.startsWith("port "))
          .mapToInt(line -> Integer.parseInt(line.substring("port ".length())))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T on(Node node, Function<Jedis, T> question) {
    try (Jedis server = new Jedis("127.0.0.1", port(node), 30_000)) {
      return question.apply(server);
    }
  }

  static Answer.Found found(String key, String value) {
    return new Answer.Found(key, Map.of(0, value));
  }

  private <T> List<T> onEach(Function<Jedis, T> question) {
    return nodes().deployment().nodes().stream().map(node -> on(node, question)).toList();
  }

  private List<Node> readers() {
    return nodes().deployment().nodes().stream()
        .filter(node -> on(node, s -> s.info("commandstats").matches("(?s).*hget:calls=[1-9].*")))
        .toList();
  }

  /** Whether a hundred reads in a row succeed. */
  private boolean readMany(Store store) {
    try {
      for (int i = 0; i < 100; i++) {
        Answer.to(requests.read("k" + i), store);
      }
      return true;
    } catch (StoreException e) {
      return false;
    }
  }
}
