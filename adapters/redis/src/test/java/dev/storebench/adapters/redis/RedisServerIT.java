package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Certificates;
import dev.storebench.adapters.testkit.Nodes;
import dev.storebench.adapters.testkit.Requests;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** What is particular to Redis, each on a real server of the test's own. */
@Timeout(120)
class RedisServerIT {
  private static final Duration PATIENT = Duration.ofSeconds(30);

  private final Requests requests = new Requests(new Layout(List.of("a", "b"), Set.of()));
  private final Request insert = requests.insert("user1", "a", "b");
  private final List<AutoCloseable> opened = new ArrayList<>();
  @TempDir Path folder;
  private Nodes nodes;
  private Jedis admin;

  @AfterEach
  void closeAll() throws Exception {
    Collections.reverse(opened);
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  @Test
  void eachRequestIsOneCommandByTheServersOwnCount() throws Exception {
    Store store = start(Map.of());
    admin.configResetStat();
    store.insert(insert);
    store.upsert(insert);
    store.update(requests.update("user1", 1, "c"));
    Answer.to(requests.read("user1"), store);
    Answer.to(requests.read("user1", 0), store);
    store.delete(requests.delete("user1"));
    store.append(requests.append("user1", 1, 1, "v"));
    Answer.items(requests.range("user1", 0, 2, 9), store);
    store.increment(requests.increment("user1", 1));
    store.total(requests.total("user1"));
    assertThat(admin.info("commandstats").lines().filter(line -> line.startsWith("cmdstat_")))
        .map(line -> line.substring("cmdstat_".length(), line.indexOf(',')))
        .filteredOn(line -> !line.startsWith("config"))
        .containsExactlyInAnyOrder(
            "hset:calls=3",
            "hgetall:calls=1",
            "hget:calls=1",
            "del:calls=1",
            "zadd:calls=1",
            "zrangebyscore:calls=1",
            "incrby:calls=1",
            "get:calls=1");
    assertThat(store.update(requests.update("user1", 1, "c"))).isFalse();
  }

  @Test
  void removeLeavesForeignKeys() throws Exception {
    Store store = start(Map.of());
    admin.mset(
        "t", "1", "tt:user1", "2", "other:t:user1", "3", "t__series:user1", "4", "T:user1", "5");
    store.load(IntStream.range(0, 3000).mapToObj(i -> requests.insert("k" + i, "a", "b")).toList());
    assertThat(admin.dbSize()).isEqualTo(3005);
    store.remove();
    assertThat(admin.keys("*"))
        .containsExactlyInAnyOrder("t", "tt:user1", "other:t:user1", "t__series:user1", "T:user1");
  }

  @Test
  void keysThatNoNamespaceCouldHaveMadeAreNotListed() throws Exception {
    Store store = start(Map.of());
    for (String key :
        List.of(
            "storebench_a:user1",
            "storebench_b::note",
            "storebench_c",
            "storebench_*:1",
            "storebench_D:1",
            "storebench_e__f:1",
            "my_storebench_g:1",
            "storebench_" + "h".repeat(26) + ":1")) {
      admin.set(key, "1");
    }
    assertThat(store.namespaces()).containsExactly("storebench_a", "storebench_b");
  }

  @Test
  void directivesWinAndAreReadBackWhateverTheFolderIsCalled() throws Exception {
    folder = Files.createDirectory(folder.resolve("a \"b\" \\{port}"));
    Store store = start(Map.of("hz", "20", "appendfsync", "everysec", "save", ""));
    Profile profile = store.describe();
    assertThat(profile.durability()).isEqualTo(Durability.ASYNC);
    assertThat(profile.settings())
        .contains(new Profile.Setting("hz", "20"), new Profile.Setting("maxmemory", "67108864"));
    assertThat(profile.promise()).contains("power cut", "crash of the process");
    admin.configSet("appendfsync", "no");
    assertThat(store.describe().promise()).contains("power cut").doesNotContain("crash");
  }

  @Test
  void valkeyHasItsOwnNameAndVersion() {
    assertThat(ServerState.product(Map.of("redis_version", "7.2.4", "valkey_version", "9.0.0")))
        .isEqualTo("Valkey 9.0.0");
    assertThat(ServerState.product(Map.of("redis_version", "7.2.4"))).isEqualTo("Redis 7.2.4");
  }

  @Test
  void connectionThatTheServerClosedCostsNoRequestOnceItIsPastTheIdleLimit() throws Exception {
    start(Map.of());
    Endpoint endpoint = Endpoint.of(nodes.deployment().url(), settings(Map.of()));
    CommandArguments raise = new CommandArguments(Command.INCR).add("n");
    try (Client within = new Client(endpoint, 1, PATIENT, Duration.ofHours(1));
        Client past = new Client(endpoint, 1, PATIENT, Duration.ZERO)) {
      within.send(raise);
      past.send(raise);
      admin.clientKill(ClientKillParams.clientKillParams().type(ClientType.NORMAL));

      assertError("connection", true, () -> within.send(raise));
      assertThat(past.send(raise)).isEqualTo(3L);
    }
  }

  @Test
  void frozenServerGivesUnknownAndThenServesAgain() throws Exception {
    start(Map.of());
    Store store = open(nodes.deployment().url(), Duration.ofMillis(500));
    admin.configResetStat();
    nodes.signal("STOP");
    assertError("timeout", true, () -> store.insert(insert));
    assertThat(serves()).isFalse();
    nodes.signal("CONT");
    admin.ping();
    assertThat(admin.info("commandstats")).doesNotContainPattern("hset:calls=[2-9]");
    assertThat(Answer.to(requests.read("user2"), store)).isEmpty();
  }

  @Test
  void deadServerGivesFailedAndIsNamed() throws Exception {
    Store store = start(Map.of());
    nodes.kill();
    assertError("connect", false, () -> store.insert(insert));
    assertThatThrownBy(() -> open(nodes.deployment().url(), PATIENT))
        .hasMessageContaining(address() + ": Connection refused");
  }

  @Test
  void restartCostsOneRequestHoweverManyConnectionsWereIdle() throws Exception {
    Store store = start(Map.of());
    admin.clientPause(500);
    inParallel(4, () -> store.upsert(insert));
    nodes.restart();
    assertError("connection", true, () -> store.upsert(insert));
    inParallel(4, () -> assertThat(Answer.to(requests.read("user1"), store)).hasSize(1));
  }

  @Test
  void thousandThreadsShareFourConnections() throws Exception {
    Store store = start(Map.of("appendonly", "no"));
    admin.configResetStat();
    inParallel(1024, () -> store.upsert(insert));
    assertThat(admin.info("commandstats")).contains("hset:calls=1024,");
    assertThat(admin.info("stats")).containsPattern("total_connections_received:[1-4]\r");
  }

  @Test
  void demotedPrimaryFailsWritesAndLosesTheConnection() throws Exception {
    Store store = start(Map.of());
    store.insert(insert);
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      admin.replicaof("127.0.0.1", silent.getLocalPort());
      assertError("read-only", false, () -> store.upsert(insert));
      admin.replicaofNoOne();
    }
    admin.configResetStat();
    store.upsert(insert);
    assertThat(admin.info("stats")).contains("total_connections_received:1\r");
  }

  @Test
  void fullServerFailsWrites() throws Exception {
    Store store = start(Map.of("maxmemory", "1"));
    assertError("out-of-memory", false, () -> store.insert(insert));
  }

  @Test
  void loadingServerDoesNotServe() throws Exception {
    Store store =
        start(
            Map.of(
                "enable-debug-command", "local",
                "key-load-delay", "20000",
                "loading-process-events-interval-bytes", "1024",
                "rdbcompression", "no"));
    String value = "x".repeat(2000);
    store.load(
        IntStream.range(0, 2000).mapToObj(i -> requests.insert("k" + i, value, "")).toList());
    try (Socket socket = new Socket("127.0.0.1", URI.create(nodes.deployment().url()).getPort())) {
      socket.getOutputStream().write("DEBUG RELOAD\r\n".getBytes(UTF_8));
      while (!admin.info("persistence").contains("\nloading:1")) {
        Thread.sleep(10);
      }
      assertThat(serves()).isFalse();
      assertError("loading", false, () -> store.insert(insert));
    }
  }

  @Test
  void settleWaitsForARewrite() throws Exception {
    Store store = start(Map.of("rdb-key-save-delay", "500000"));
    store.insert(insert);
    admin.bgrewriteaof();
    store.settle();
    assertThat(admin.info("persistence")).contains("aof_rewrite_in_progress:0", "aof_rewrites:1");
  }

  @Test
  void wrongOrMissingPasswordIsNamedAndNeverShown() throws Exception {
    start(Map.of());
    assertThatThrownBy(() -> open("redis://:hunter2@" + address(), PATIENT))
        .hasMessageContaining("takes no password");
    admin.configSet("requirepass", "right");
    assertThatThrownBy(() -> open("redis://:hunter2@" + address(), PATIENT))
        .hasMessageContainingAll("wrong password", address())
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThatThrownBy(() -> open("redis://" + address(), PATIENT))
        .hasMessageContaining("needs a password");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/3", "/3?protocol=3"})
  void accountWithFewRightsWorksAndItsSettingsAreUnknown(String tail) throws Exception {
    start(Map.of());
    admin.aclSetUser("bench", "on", ">p@ss+1", "~t:*", "+@read", "+@write", "+select");
    Store store = open("redis://bench:p%40ss+1@" + address() + tail, PATIENT);
    store.create();
    store.checkRoom(1, 1L << 50);
    store.load(List.of(insert));
    store.settle();
    assertThat(Answer.to(requests.read("user1"), store))
        .containsExactly(new Answer.Found("user1", Map.of(0, "a", 1, "b")));
    assertThat(Answer.to(requests.read("user2"), store)).isEmpty();
    assertThat(admin.info("keyspace")).contains("db3:keys=1");
    Profile profile = store.describe();
    assertThat(profile.durability()).isNull();
    assertThat(profile.copies()).isNull();
    assertThat(profile.settings()).contains(new Profile.Setting("appendfsync", null));
    store.writeNote("note");
    assertThat(store.readNote()).contains("note");
    assertThat(store.namespaces()).isEmpty();
    store.remove();
    assertThat(admin.info("keyspace")).doesNotContain("db3");
    assertThat(store.usage().get(0).figures()).isEmpty();
    admin.aclSetUser("bench", "+@all");
    assertThat(store.usage().get(0).figures()).containsKey(Usage.Figure.CPU_MILLIS);
    assertThat(store.describe().durability()).isEqualTo(Durability.SYNC);
  }

  @Test
  void tlsNeedsATrustedCertificateForTheHostsNameUnlessToldOtherwise() throws Exception {
    start(Map.of());
    Certificates files = Certificates.create(folder);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    admin.configSet("tls-cert-file", files.certificate().toString());
    admin.configSet("tls-key-file", files.key().toString());
    admin.configSet("tls-auth-clients", "no");
    admin.configSet("tls-port", Integer.toString(port));
    StoreSettings trusting =
        settings(Map.of()).withTls(new Tls(files.certificate().toString(), true));
    assertError("tls", false, () -> open("rediss://localhost:" + port, PATIENT));
    assertThatThrownBy(() -> open("rediss://localhost:" + port, PATIENT))
        .hasMessageMatching(".*certificate is not trusted.*certification path.*");
    assertThatThrownBy(() -> open(trusting, "redis://127.0.0.1:" + port, PATIENT))
        .hasMessageMatching(".*certificate is not trusted.*matching IP address.*");
    Store verified = open(trusting, "redis://localhost:" + port, PATIENT);
    verified.insert(insert);
    assertThat(admin.hget("t:user1", "b")).isEqualTo("b");
    assertThat(verified.describe().settings())
        .contains(new Profile.Setting("client TLS", "verified"));
    StoreSettings careless = settings(Map.of()).withTls(new Tls(null, false));
    assertThat(open(careless, "rediss://127.0.0.1:" + port, PATIENT).describe().settings())
        .contains(new Profile.Setting("client TLS", "not verified"));
  }

  @Test
  void missingDatabaseAndMissingRightsAreNamedInOneLine() throws Exception {
    start(Map.of());
    assertThatThrownBy(() -> open("redis://" + address() + "/99", PATIENT))
        .hasMessageMatching(".*has no database.*");
    admin.aclSetUser("reader", "on", ">secret", "~*", "+@read");
    assertThatThrownBy(open("redis://reader:secret@" + address(), PATIENT)::create)
        .hasMessageMatching(".*NOPERM.*needs \\+@read \\+@write.*");
  }

  private Store start(Map<String, String> server) throws Exception {
    nodes = Nodes.start(new RedisRecipe(), settings(server), folder);
    opened.add(nodes);
    admin = new Jedis("127.0.0.1", URI.create(nodes.deployment().url()).getPort(), 30_000);
    opened.add(admin);
    admin.ping();
    return open(settings(server), nodes.deployment().url(), PATIENT);
  }

  private Store open(String url, Duration timeout) throws StoreException {
    return open(settings(Map.of()), url, timeout);
  }

  private Store open(StoreSettings settings, String url, Duration timeout) throws StoreException {
    Store store =
        new RedisAdapter().open(new Target(settings, url, "t", requests.layout(), 4, timeout));
    opened.add(store);
    return store;
  }

  private boolean serves() {
    return nodes.deployment().serves(nodes.deployment().nodes().get(0));
  }

  private String address() {
    return nodes.deployment().url().substring("redis://".length());
  }

  private static StoreSettings settings(Map<String, String> server) {
    return StoreSettings.of("redis").withMemory(64 << 20).withServer(server);
  }

  private static void assertError(String errorClass, boolean unknown, ThrowingCallable call) {
    StoreException error = catchThrowableOfType(StoreException.class, call);
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo(errorClass);
    assertThat(error.mayHaveTakenEffect()).isEqualTo(unknown);
  }

  private interface Work {
    void run() throws StoreException;
  }

  private static void inParallel(int count, Work work) throws Exception {
    CountDownLatch ready = new CountDownLatch(count);
    Callable<Boolean> task =
        () -> {
          ready.countDown();
          ready.await();
          work.run();
          return true;
        };
    ExecutorService threads = Executors.newFixedThreadPool(count);
    try {
      for (Future<Boolean> each : threads.invokeAll(Collections.nCopies(count, task))) {
        each.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
