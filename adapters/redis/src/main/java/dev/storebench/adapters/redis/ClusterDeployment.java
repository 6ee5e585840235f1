package dev.storebench.adapters.redis;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.redis.ClusterView.Peer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Protocol.Command;

/** A Redis Cluster. The first nodes start as the primaries, and the rest follow them in turn. */
final class ClusterDeployment implements Recipe.Deployment {
  private static final String TIMER = "cluster-node-timeout";

  /** Long, since a step whose answer was missed would be refused when it is repeated. */
  private static final Duration STEP_TIMEOUT = Duration.ofSeconds(30);

  /** One command of forming the cluster. */
  private interface Step {
    void take() throws StoreException;
  }

  private final List<Member> members;
  private final Deque<Step> steps = new ArrayDeque<>();

  private ClusterDeployment(List<Member> members, List<Integer> busPorts, int shards) {
    this.members = members;
    for (int i = 0; i < members.size(); i++) {
      plan(members.get(i), "SET-CONFIG-EPOCH", i + 1);
    }
    for (int i = 0; i < shards; i++) {
      int first = Protocol.CLUSTER_HASHSLOTS * i / shards;
      int last = Protocol.CLUSTER_HASHSLOTS * (i + 1) / shards - 1;
      plan(members.get(i), "ADDSLOTSRANGE", first, last);
    }
    // Each pair is introduced, which is seconds faster than gossip.
    for (int i = 0; i < members.size(); i++) {
      HostAndPort met = members.get(i).address();
      for (Member other : members.subList(0, i)) {
        plan(other, "MEET", met.getHost(), met.getPort(), busPorts.get(i));
      }
    }
    for (int i = shards; i < members.size(); i++) {
      Member replica = members.get(i);
      Member primary = members.get(i % shards);
      steps.add(() -> cluster(replica, "REPLICATE", Replies.text(cluster(primary, "MYID"))));
    }
  }

  static ClusterDeployment prepare(StoreSettings settings, Recipe.Site site) throws IOException {
    Duration timeout = settings.replication().failureTimeout();
    List<Member> members = new ArrayList<>();
    List<Integer> busPorts = new ArrayList<>();
    for (NodeFiles files : NodeFiles.reserve(site, settings.replication().nodes())) {
      int busPort = site.freePort(files.name());
      Map<String, ?> values =
          Map.of(
              "address", files.address().getHost(),
              "bus-port", busPort,
              "state", files.quoted("nodes.conf"));
      String topology =
          NodeFiles.filled("replication.conf", values)
              + NodeFiles.filled("cluster.conf", values)
              + (timeout == null ? "" : TIMER + " " + timeout.toMillis() + "\n");
      Node node = files.running(files.program(), files.writeServer(settings, topology));
      members.add(Member.of(node, files.address(), settings));
      busPorts.add(busPort);
    }
    return new ClusterDeployment(
        members, busPorts, members.size() / settings.replication().copies());
  }

  @Override
  public List<Node> nodes() {
    return members.stream().map(Member::node).toList();
  }

  @Override
  public String url() {
    return members.stream()
        .map(member -> member.address().toString())
        .collect(joining(",", Url.Kind.CLUSTER.scheme(), ""));
  }

  @Override
  public void launching(Node node) throws IOException {
    NodeFiles.makeDataFolder(node);
  }

  @Override
  public synchronized boolean form() {
    try {
      while (!steps.isEmpty()) {
        steps.element().take();
        steps.remove();
      }
      return true;
    } catch (StoreException e) {
      // The node is not up yet, or has not heard of its primary.
      return false;
    }
  }

  @Override
  public boolean serves(Node node) {
    return Member.find(members, node).serves();
  }

  @Override
  public List<Node> leaders() {
    try {
      Collection<ClusterView> views =
          Survey.answers(members, member -> member.ask(ClusterView::ask)).values();
      ClusterView latest = Collections.max(views, ClusterView.BY_NEWS);
      return members(latest, peer -> peer.hasSlots() && !peer.failed()).stream()
          .map(Member::node)
          .toList();
    } catch (StoreException e) {
      return List.of();
    }
  }

  @Override
  public boolean inStep() {
    try {
      ClusterView agreed = members.get(0).ask(ClusterView::ask);
      for (Member member : members) {
        ClusterView view = member.ask(ClusterView::ask);
        if (!view.up()
            || !view.peers().stream().allMatch(Peer::well)
            || !view.roles().equals(agreed.roles())) {
          return false;
        }
      }
      int inStep = 0;
      for (Peer primary : agreed.peers().stream().filter(Peer::hasSlots).toList()) {
        List<Member> replicas = members(agreed, peer -> peer.follows().equals(primary.id()));
        for (Member member : members(agreed, primary::equals)) {
          inStep += member.isFollowedBy(replicas) ? 1 + replicas.size() : 0;
        }
      }
      return inStep == members.size();
    } catch (StoreException e) {
      return false;
    }
  }

  @Override
  public List<Profile.Setting> timers() {
    CommandArguments get = new CommandArguments(Command.CONFIG).add("GET").add(TIMER);
    try {
      Map<Member, Map<String, String>> answers =
          Survey.answers(members, member -> member.ask(node -> Replies.fields(node.send(get))));
      return List.of(new Profile.Setting(TIMER, answers.values().iterator().next().get(TIMER)));
    } catch (StoreException e) {
      return List.of(new Profile.Setting(TIMER, null));
    }
  }

  @Override
  public void close() {
    members.forEach(member -> member.client().close());
  }

  private List<Member> members(ClusterView view, Predicate<Peer> test) {
    List<HostAndPort> addresses = view.peers().stream().filter(test).map(Peer::address).toList();
    return members.stream().filter(member -> addresses.contains(member.address())).toList();
  }

  private void plan(Member member, Object... words) {
    steps.add(() -> cluster(member, words));
  }

  private static @Nullable Object cluster(Member member, Object... words) throws StoreException {
    try (Client client = new Client(member.client().endpoint(), 1, STEP_TIMEOUT)) {
      return client.send(new CommandArguments(Command.CLUSTER).addObjects(words));
    }
  }
}
