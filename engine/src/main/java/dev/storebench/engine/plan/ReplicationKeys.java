package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of a store that make it a cluster, and that say how many nodes a request waits for. */
final class ReplicationKeys {
  static final List<String> KEYS =
      List.of("topology", "nodes", "replicas", "acknowledge", "read-from", "failure-timeout");

  private static final int MOST_NODES = 15;
  private static final Duration LEAST_TIMEOUT = Duration.ofMillis(100);
  private static final Duration MOST_TIMEOUT = Duration.ofHours(1);

  private final Section keys;
  private final Adapter adapter;
  private final List<Topology> topologies;

  private ReplicationKeys(Section keys, Adapter adapter) {
    this.keys = keys;
    this.adapter = adapter;
    topologies = adapter.recipe().map(Recipe::topologies).orElse(List.of());
  }

  static Replication read(Section keys, Adapter adapter) {
    return new ReplicationKeys(keys, adapter).read();
  }

  /** As a suite writes them. A cluster's defaults are filled in. */
  static Map<String, Object> tree(StoreSettings settings) {
    Replication replication = settings.replication();
    Map<String, Object> tree = new LinkedHashMap<>();
    boolean cluster = replication.topology() != null;
    if (replication.topology() != null) {
      tree.put("topology", replication.topology());
      tree.put("nodes", replication.nodes());
    }
    Optional.ofNullable(replication.replicas()).ifPresent(count -> tree.put("replicas", count));
    if (cluster || replication.askedAcknowledge() != null) {
      tree.put("acknowledge", Names.of(replication.acknowledge()));
    }
    if (cluster || replication.askedReadFrom() != null) {
      tree.put("read-from", Names.of(replication.readFrom()));
    }
    Optional.ofNullable(replication.failureTimeout())
        .ifPresent(timeout -> tree.put("failure-timeout", Units.format(timeout)));
    return tree;
  }

  private Replication read() {
    Topology topology = topology();
    int nodes = topology == null ? 1 : nodes(topology);
    Optional<Value> timeout = keys.get("failure-timeout");
    if (topology == null && timeout.isPresent()) {
      throw timeout.get().error(onlyForClusters("failure-timeout"));
    }
    return new Replication(
        topology == null ? null : topology.name(),
        nodes,
        replicas(topology, nodes),
        keys.get("acknowledge").map(v -> v.choice(Replication.Acknowledge.class)).orElse(null),
        keys.get("read-from").map(v -> v.choice(Replication.ReadFrom.class)).orElse(null),
        timeout.map(value -> value.duration(LEAST_TIMEOUT, MOST_TIMEOUT)).orElse(null));
  }

  private @Nullable Topology topology() {
    Optional<Value> asking =
        keys.get("topology").or(() -> keys.get("nodes").filter(n -> n.count(1, MOST_NODES) > 1));
    if (asking.isEmpty()) {
      return null;
    }
    Value value = asking.get();
    if (topologies.isEmpty()) {
      throw value.error(onlyForClusters(value.key()));
    }
    if (keys.get("topology").isEmpty()) {
      return topologies.get(0);
    }
    List<String> names = topologies.stream().map(Topology::name).toList();
    return topologies.stream()
        .filter(topology -> Names.normal(topology.name()).equals(Names.normal(value.text())))
        .findFirst()
        .orElseThrow(
            () -> value.error(Names.unknown(adapter.type() + " topology", value.written(), names)));
  }

  private int nodes(Topology topology) {
    Optional<Value> written = keys.get("nodes");
    if (written.isEmpty()) {
      return topology.usualNodes();
    }
    int nodes = (int) written.get().count(1, MOST_NODES);
    if (nodes < topology.leastNodes()) {
      throw written
          .get()
          .invalid(
              "the topology %s needs %d or more".formatted(topology.name(), topology.leastNodes()));
    }
    return nodes;
  }

  private @Nullable Integer replicas(@Nullable Topology topology, int nodes) {
    Optional<Value> written = keys.get("replicas");
    Integer usual = topology == null ? null : topology.usualReplicas();
    if (written.isEmpty()) {
      return usual == null ? null : Math.min(usual, nodes);
    }
    Value value = written.get();
    if (keys.get("url").isPresent()) {
      if (topologies.stream().allMatch(each -> each.usualReplicas() == null)) {
        throw value.error("\"replicas\" is your own server's setting. Remove it.");
      }
      return (int) value.count(1, MOST_NODES);
    }
    if (usual == null) {
      throw value.error(
          topology == null
              ? onlyForClusters("replicas")
              : "in the topology %s every node holds a copy. Remove \"replicas\", and set \"nodes\"."
                  .formatted(topology.name()));
    }
    int replicas = (int) value.count(1, MOST_NODES);
    if (replicas > nodes) {
      throw value.invalid("each copy needs a node, and there are " + nodes + ". Write fewer");
    }
    return replicas;
  }

  private String onlyForClusters(String key) {
    return topologies.isEmpty()
        ? "%s runs as one node only. Remove \"%s\".".formatted(adapter.type(), key)
        : "\"%s\" is for a cluster. Add \"nodes: %d\", or remove it."
            .formatted(key, topologies.get(0).usualNodes());
  }
}
