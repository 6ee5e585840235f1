package dev.storebench.adapters.redis;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import redis.clients.jedis.HostAndPort;

/** A primary and its replicas, each on one node with a Sentinel. */
record SentinelDeployment(List<Member> servers, List<Member> sentinels)
    implements Recipe.Deployment {
  private static final String NAME = "storebench";

  /** Redis's own ratio of failover-timeout to down-after-milliseconds: 180 s to 30 s. */
  private static final int FAILOVER_TIMEOUTS = 6;

  static SentinelDeployment prepare(StoreSettings settings, Recipe.Site site) throws IOException {
    List<NodeFiles> nodes = NodeFiles.reserve(site, settings.replication().nodes());
    List<HostAndPort> watchers = new ArrayList<>();
    for (NodeFiles files : nodes) {
      watchers.add(new HostAndPort(files.address().getHost(), site.freePort(files.name())));
    }
    String follow = "replicaof " + words(nodes.get(0).address()) + "\n";
    List<Member> servers = new ArrayList<>();
    List<Member> sentinels = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      NodeFiles files = nodes.get(i);
      String replication =
          NodeFiles.filled("replication.conf", Map.of("address", files.address().getHost()));
      Node node =
          files.running(
              "sh",
              files.write("node.sh", NodeFiles.filled("node.sh", Map.of())),
              files.program(),
              files.writeServer(settings, replication + (i == 0 ? "" : follow)),
              files.write("sentinel.conf", sentinelConfig(settings, nodes, watchers, i)));
      servers.add(Member.of(node, files.address(), settings));
      sentinels.add(Member.of(node, watchers.get(i), settings));
    }
    return new SentinelDeployment(servers, sentinels);
  }

  /** It names all replicas and Sentinels, which a Sentinel would take up to 10 s to discover. */
  private static String sentinelConfig(
      StoreSettings settings, List<NodeFiles> nodes, List<HostAndPort> watchers, int own)
      throws IOException {
    List<String> lines = new ArrayList<>();
    Duration timeout = settings.replication().failureTimeout();
    if (timeout != null) {
      lines.add(line("down-after-milliseconds", timeout.toMillis()));
      lines.add(line("failover-timeout", FAILOVER_TIMEOUTS * timeout.toMillis()));
    }
    for (int i = 0; i < nodes.size(); i++) {
      if (i != 0) {
        lines.add(line("known-replica", words(nodes.get(i).address())));
      }
      if (i != own) {
        lines.add(line("known-sentinel", words(watchers.get(i)) + " " + id(i)));
      }
    }
    Map<String, ?> values =
        Map.of(
            "address", watchers.get(own).getHost(),
            "port", watchers.get(own).getPort(),
            "dir", nodes.get(own).quoted("."),
            "id", id(own),
            "name", NAME,
            "primary", words(nodes.get(0).address()),
            "quorum", nodes.size() / 2 + 1);
    return NodeFiles.filled("sentinel.conf", values) + String.join("", lines);
  }

  private static String line(String setting, Object value) {
    return "sentinel " + setting + " " + NAME + " " + value + "\n";
  }

  private static String words(HostAndPort address) {
    return address.getHost() + " " + address.getPort();
  }

  private static String id(int index) {
    return "%040x".formatted(index + 1);
  }

  @Override
  public List<Node> nodes() {
    return servers.stream().map(Member::node).toList();
  }

  @Override
  public String url() {
    return sentinels.stream()
        .map(sentinel -> sentinel.address().toString())
        .collect(joining(",", Url.Kind.SENTINEL.scheme(), "/" + NAME));
  }

  /** Or else the other Sentinels might depose a primary that is slow to start. */
  @Override
  public boolean mayStart(Node node) {
    return node.equals(servers.get(0).node()) || servers.get(0).serves();
  }

  @Override
  public void launching(Node node) throws IOException {
    NodeFiles.makeDataFolder(node);
  }

  @Override
  public boolean serves(Node node) {
    return Member.find(servers, node).serves() && Member.find(sentinels, node).serves();
  }

  /** The primary of the latest epoch, unless most of the Sentinels that know it find it down. */
  @Override
  public List<Node> leaders() {
    Collection<SentinelView> views = views();
    if (views.isEmpty()) {
      return List.of();
    }
    HostAndPort primary = Collections.max(views, SentinelView.BY_EPOCH).shard().primary();
    List<SentinelView> agreeing =
        views.stream().filter(view -> view.shard().primary().equals(primary)).toList();
    boolean down =
        2 * agreeing.stream().filter(SentinelView::primaryIsDown).count() > agreeing.size();
    return servers.stream()
        .filter(server -> !down && server.address().equals(primary))
        .map(Member::node)
        .toList();
  }

  @Override
  public boolean inStep() {
    try {
      HostAndPort primary = view(sentinels.get(0)).shard().primary();
      for (Member sentinel : sentinels) {
        SentinelView view = view(sentinel);
        if (!view.shard().primary().equals(primary)
            || view.others().size() != 2 * (servers.size() - 1)
            || !view.seesAllWell()) {
          return false;
        }
      }
      for (Member server : servers) {
        if (server.address().equals(primary)) {
          return server.isFollowedBy(servers.stream().filter(s -> !s.equals(server)).toList());
        }
      }
      return false;
    } catch (StoreException e) {
      return false;
    }
  }

  @Override
  public List<Profile.Setting> timers() {
    Map<String, String> master =
        views().stream().map(SentinelView::master).findFirst().orElse(Map.of());
    return Stream.of("down-after-milliseconds", "failover-timeout")
        .map(name -> new Profile.Setting(name, master.get(name)))
        .toList();
  }

  @Override
  public void close() {
    Stream.concat(servers.stream(), sentinels.stream()).forEach(member -> member.client().close());
  }

  private Collection<SentinelView> views() {
    try {
      return Survey.answers(sentinels, SentinelDeployment::view).values();
    } catch (StoreException e) {
      return List.of();
    }
  }

  private static SentinelView view(Member sentinel) throws StoreException {
    return sentinel.ask(client -> SentinelView.ask(client, NAME));
  }
}
