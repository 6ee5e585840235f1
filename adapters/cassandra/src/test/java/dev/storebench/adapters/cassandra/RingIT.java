package dev.storebench.adapters.cassandra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.Acknowledge;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.ClusterContract;
import dev.storebench.adapters.testkit.Requests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/** Three real nodes that each hold every record. */
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RingIT extends ClusterContract {
  private static final Layout LAYOUT = new Layout(List.of("a"), EnumSet.allOf(Operation.class));
  private static final Duration PATIENT = Duration.ofSeconds(30);
  private static final int RECORDS = 20;

  private final Requests requests = new Requests(LAYOUT);
  private final List<Store> opened = new ArrayList<>();

  @Override
  protected Adapter adapter() {
    return new CassandraAdapter();
  }

  @Override
  protected StoreSettings settings() {
    return StoreSettings.of("cassandra")
        .withMemory(768L << 20)
        .withReplication(
            Replication.of(CassandraRecipe.RING).withFailureTimeout(Duration.ofSeconds(12)));
  }

  @BeforeAll
  void hastenRestarts() throws IOException {
    for (Node node : nodes().deployment().nodes()) {
      Files.writeString(
          node.folder().resolve("jvm.options"),
          Resources.text("hasty.options"),
          StandardOpenOption.APPEND);
    }
  }

  @BeforeAll
  void writeToEveryNode() throws Exception {
    insertRecords(created("storebench_early", Acknowledge.ALL, ReadFrom.ALL));
  }

  @AfterEach
  void closeStores() {
    opened.forEach(Store::close);
    opened.clear();
  }

  @Test
  void everyFamilyOfOperationsWorks() throws Exception {
    Store store = created("storebench_families", Acknowledge.MAJORITY, ReadFrom.PRIMARY);
    untilServed(() -> store.load(List.of(requests.insert("user1", "one"))));
    store.loadItems(List.of(requests.append("series", 1, 1, "first")));
    store.settle();
    Request expiring = requests.insert("user2", "two");
    expiring.setTtlSeconds(1);
    store.insert(expiring);
    store.upsert(requests.insert("user3", "three"));
    store.update(requests.update("user3", 0, "new"));
    store.insert(requests.insert("user4", "four"));
    store.delete(requests.delete("user4"));
    store.append(requests.append("series", 2, 2, "second"));
    store.increment(requests.increment("counter", 5));
    store.writeNote("loaded");
    store.create();

    untilServed(() -> assertThat(Answer.to(requests.read("user2"), store)).isEmpty());
    assertThat(Answer.to(requests.scan("user", 9), store.strongest()))
        .map(found -> found.fields().get(0))
        .containsExactly("one", "new");
    assertThat(Answer.items(requests.range("series", 0, 9, 9), store)).hasSize(2);
    assertThat(store.total(requests.total("counter"))).isEqualTo(5);
    assertThat(store.readNote()).contains("loaded");
    assertThat(store.describe().settings())
        .contains(
            new Profile.Setting("commitlog_sync", "batch"),
            new Profile.Setting("replication", "{class=NetworkTopologyStrategy, datacenter1=3}"),
            new Profile.Setting("nodes connected", "3 of 3 in datacenter1"),
            new Profile.Setting("client write consistency", "QUORUM"));
    store.remove();
    assertThat(store.namespaces()).doesNotContain("storebench_families");
  }

  @Test
  void nodesStateTheThresholdThatTheFailureTimeoutMeans() {
    assertThat(nodes().deployment().timers())
        .contains(new Profile.Setting("phi_convict_threshold", "5.21 (about 12 s of silence)"));
  }

  @Test
  void onlyAllNeedsADeadNodeWhichIsInStepOnceItHasWhatItMissed() throws Exception {
    Store quorum = created("storebench_kill", Acknowledge.MAJORITY, ReadFrom.PRIMARY);
    Store all = created("storebench_kill", Acknowledge.ALL, ReadFrom.ALL);
    Script claims = claims(Acknowledge.ALL).setUp("CREATE TABLE claims (id int PRIMARY KEY)");
    Script claimsByQuorum = claims(Acknowledge.MAJORITY);
    Request read = requests.read("user0");
    Node struck = nodes().deployment().nodes().get(2);
    nodes().kill(struck);
    try {
      Request update = requests.update("user0", 0, "new");
      assertThat(error(() -> all.update(update)).mayHaveTakenEffect())
          .as("a write that only two of three replicas applied")
          .isTrue();
      insertRecords(quorum);
      untilServed(() -> assertThat(Answer.to(read, quorum)).hasSize(1));
      nodes().await("the conviction", () -> unavailable(() -> Answer.to(read, all)));
      assertThat(unavailable(() -> Answer.to(read, quorum.strongest()))).isTrue();
      assertThat(error(() -> all.increment(requests.increment("c", 1))).mayHaveTakenEffect())
          .isFalse();
      assertStatementsNeedTheirLevel(claims, claimsByQuorum);
    } finally {
      nodes().launch(struck);
      nodes().await("being in step", nodes().deployment()::inStep);
    }
    assertThat(recordsOn(2, "storebench_kill")).isEqualTo(RECORDS);
  }

  /** Follows the contract's wipe of the first node. */
  @Test
  @Order(Integer.MAX_VALUE)
  void wipedNodeHoldsRecordsThatNoHintCouldBringBack() throws Exception {
    assertThat(recordsOn(0, "storebench_early")).isEqualTo(RECORDS);
  }

  /** One of three replicas is dead. Paxos needs only two, and its commit at ALL needs the third. */
  private void assertStatementsNeedTheirLevel(Script all, Script quorum) throws Exception {
    String read = "SELECT id FROM claims WHERE id = 1";
    String claim = "INSERT INTO claims (id) VALUES (1) IF NOT EXISTS";
    untilServed(() -> assertThat(quorum.column(read)).isEmpty());
    assertThat(error(() -> quorum.store().statements().runStrongest(Script.bound(read))))
        .isNotNull();
    assertThat(error(() -> all.run(claim)).mayHaveTakenEffect()).isTrue();
    assertThat(error(() -> all.run("DELETE FROM claims WHERE id IN (2, 3)")).mayHaveTakenEffect())
        .isTrue();
    untilServed(() -> assertThat(quorum.column(claim)).containsExactly(false));
  }

  private Script claims(Acknowledge acknowledge) throws StoreException {
    Target plain = target("storebench_kill", acknowledge, ReadFrom.PRIMARY);
    Layout layout = new Layout(LAYOUT.fields(), Set.of(), false, Scope.OWN);
    Store store =
        adapter()
            .open(
                new Target(
                    plain.settings(), plain.location(), plain.namespace(), layout, 1, PATIENT));
    opened.add(store);
    return new Script(store);
  }

  private void insertRecords(Store store) throws Exception {
    for (int i = 0; i < RECORDS; i++) {
      Request write = requests.insert("user" + i, "value");
      untilServed(() -> store.insert(write));
    }
  }

  /** Its peers are frozen meanwhile, so only the node itself can answer. */
  private long recordsOn(int index, String namespace) throws Exception {
    Target target = target(namespace, Acknowledge.ONE, ReadFrom.ANY);
    Endpoint endpoint = Endpoint.of(target.location(), target.settings());
    List<Node> peers = new ArrayList<>(nodes().deployment().nodes());
    peers.remove(index);
    String port = ":" + endpoint.hosts().get(index).getPort();
    List<Row> count = new ArrayList<>();
    try (Client client = Client.connect(endpoint, new DriverSettings(endpoint, target), PATIENT)) {
      SimpleStatement read =
          client.nodes().stream()
              .filter(node -> node.getEndPoint().toString().endsWith(port))
              .map(Client.chore("SELECT count(*) FROM %1$s.%1$s".formatted(namespace))::setNode)
              .findFirst()
              .orElseThrow();
      peers.forEach(peer -> nodes().signal(peer, "STOP"));
      try {
        untilServed(() -> count.addAll(client.execute(read)));
      } finally {
        peers.forEach(peer -> nodes().signal(peer, "CONT"));
        nodes().await("being in step", nodes().deployment()::inStep);
      }
    }
    return count.get(0).getLong(0);
  }

  private static StoreException error(ThrowingCallable request) {
    return catchThrowableOfType(StoreException.class, request);
  }

  private static boolean unavailable(ThrowingCallable request) {
    return error(request).errorClass().equals("unavailable");
  }

  private void untilServed(ThrowingCallable request) throws Exception {
    nodes().await("an answer", () -> catchThrowable(request) == null);
  }

  private Store created(String namespace, Acknowledge acknowledge, ReadFrom readFrom)
      throws StoreException {
    Store store = adapter().open(target(namespace, acknowledge, readFrom));
    opened.add(store);
    store.create();
    return store;
  }

  private Target target(String namespace, Acknowledge acknowledge, ReadFrom readFrom) {
    StoreSettings settings =
        settings().withReplication(settings().replication().with(acknowledge, readFrom));
    return new Target(settings, nodes().deployment().url(), namespace, LAYOUT, 1, PATIENT);
  }
}
