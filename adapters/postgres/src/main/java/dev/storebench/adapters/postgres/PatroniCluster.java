package dev.storebench.adapters.postgres;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running nodes of the topology {@code patroni}. Roles are read from etcd and checked with
 * PostgreSQL, since a node's own Patroni may be frozen, cut off or mistaken.
 */
final class PatroniCluster implements Recipe.Deployment {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  /** Under load a standby that is in step is still a moment behind. */
  private static final Duration GRACE = Duration.ofMillis(200);

  private static final Duration POLL = Duration.ofMillis(20);

  private final List<Node> nodes;
  private final Map<Node, Client> clients = new HashMap<>();
  private final String url;
  private final Node service;
  private final Etcd etcd;
  private final int synchronousStandbys;

  /** Takes each node's host and port, in the nodes' order. */
  PatroniCluster(
      Map<Node, String> addresses,
      Node service,
      Etcd etcd,
      String password,
      int synchronousStandbys) {
    nodes = List.copyOf(addresses.keySet());
    url = PostgresRecipe.url(String.join(",", addresses.values()));
    this.service = service;
    this.etcd = etcd;
    this.synchronousStandbys = synchronousStandbys;
    // The superuser sees the standbys, and gets in when waiting writes have filled the server.
    addresses.forEach(
        (node, address) -> {
          String own = PostgresRecipe.url(address);
          StoreSettings superuser = StoreSettings.of("postgres").at(own, "postgres", password);
          clients.put(node, new Client(Endpoint.of(own, superuser), 2, TIMEOUT));
        });
  }

  @Override
  public List<Node> nodes() {
    return nodes;
  }

  @Override
  public List<Node> services() {
    return List.of(service);
  }

  @Override
  public String url() {
    return url;
  }

  /** A node that finds no leader to clone would sleep for a whole loop. */
  @Override
  public boolean mayStart(Node node) {
    return node.equals(nodes.get(0)) ? etcd.lock() : !leaders().isEmpty();
  }

  @Override
  public boolean serves(Node node) {
    return node.equals(service) ? etcd.answers() : !ask(node, Sql.READ_ONLY).isEmpty();
  }

  @Override
  public List<Node> leaders() {
    return leader(keys()).stream().toList();
  }

  @Override
  public boolean inStep() {
    Map<String, Etcd.Value> keys = keys();
    Node leader = leader(keys).orElse(null);
    if (leader == null || !canFailOver(keys, leader)) {
      return false;
    }
    List<Node> standbys = nodes.stream().filter(node -> !node.equals(leader)).toList();
    // A standby that has diverged replays a log of its own, and does not stream.
    if (!ask(leader, Sql.STREAMING).containsAll(standbys.stream().map(Node::name).toList())) {
      return false;
    }
    long flushed = position(leader, Sql.FLUSHED);
    long deadlineNanos = System.nanoTime() + GRACE.toNanos();
    for (Node standby : standbys) {
      while (position(standby, Sql.REPLAYED) < flushed) {
        if (System.nanoTime() - deadlineNanos > 0) {
          return false;
        }
        LockSupport.parkNanos(POLL.toNanos());
      }
    }
    return flushed >= 0;
  }

  /** Patroni raises values below its minimums before it writes them to etcd. */
  @Override
  public List<Profile.Setting> timers() {
    Map<String, Etcd.Value> keys = keys();
    String config = text(keys, "config");
    Stream<String> reconnect =
        leader(keys).stream().flatMap(leader -> ask(leader, Sql.RECONNECT_INTERVAL).stream());
    return List.of(
        seconds("ttl", ttl(keys.get("leader"))),
        seconds("loop_wait", Etcd.member(config, "loop_wait")),
        seconds("retry_timeout", Etcd.member(config, "retry_timeout")),
        seconds(Timers.RECONNECT, reconnect.findFirst().orElse(null)));
  }

  @Override
  public void close() {
    clients.values().forEach(Client::close);
  }

  /** A node holds the key before it is promoted, and for a while after it has died. */
  private Optional<Node> leader(Map<String, Etcd.Value> keys) {
    return nodes.stream()
        .filter(node -> node.name().equals(text(keys, "leader")))
        .filter(node -> ask(node, Sql.READ_ONLY).contains("off"))
        .findFirst();
  }

  /** In synchronous mode Patroni promotes only a standby that the key {@code sync} names. */
  private boolean canFailOver(Map<String, Etcd.Value> keys, Node leader) {
    for (Node node : nodes) {
      String state = Etcd.member(text(keys, "members/" + node.name()), "state");
      if (!"running".equals(state)) {
        return false;
      }
    }
    String sync = text(keys, "sync");
    List<String> named =
        List.of(Objects.toString(Etcd.member(sync, "sync_standby"), "").split(",", -1));
    return synchronousStandbys == 0
        || (leader.name().equals(Etcd.member(sync, "leader"))
            && nodes.stream().map(Node::name).filter(named::contains).count()
                >= synchronousStandbys);
  }

  private @Nullable String ttl(Etcd.@Nullable Value leader) {
    try {
      return leader == null || leader.lease() == null ? null : etcd.granted(leader.lease());
    } catch (IOException e) {
      return null;
    }
  }

  private Map<String, Etcd.Value> keys() {
    try {
      return etcd.keys();
    } catch (IOException e) {
      return Map.of();
    }
  }

  /** A place in the log, or -1 from a node that does not say. */
  private long position(Node node, Sql sql) {
    return ask(node, sql).stream().mapToLong(Long::parseLong).findFirst().orElse(-1);
  }

  /** No rows from a node that does not answer. */
  private List<String> ask(Node node, Sql sql) {
    Client client = requireNonNull(clients.get(node));
    // The first try may meet a connection from before the node's last restart.
    for (int tries = 0; tries < 2; tries++) {
      try {
        return client.call(connection -> Client.column(connection, sql.template()));
      } catch (StoreException e) {
        if (!e.mayHaveTakenEffect() || e.errorClass().equals(Errors.TIMEOUT)) {
          break;
        }
      }
    }
    return List.of();
  }

  private static String text(Map<String, Etcd.Value> keys, String name) {
    Etcd.Value value = keys.get(name);
    return value == null ? "" : value.text();
  }

  private static Profile.Setting seconds(String name, @Nullable String number) {
    return new Profile.Setting(name, number == null ? null : number + " s");
  }
}
