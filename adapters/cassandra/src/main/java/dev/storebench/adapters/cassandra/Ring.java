package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.cassandra.Member.Launch;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Several equal nodes. Their tokens are fixed beforehand, so all can start at once. */
final class Ring implements Recipe.Deployment {
  private final List<Member> members;
  private final RingHealth health;

  /** Those whom the ring knows. Guarded by this. */
  private final Set<Member> joined = new HashSet<>();

  /** Those who were wiped and have not served since. Guarded by this. */
  private final Set<Member> emptied = new HashSet<>();

  Ring(List<Member> members, @Nullable String gateway) {
    this.members = members;
    health = new RingHealth(members, url(), gateway);
  }

  @Override
  public List<Node> nodes() {
    return members.stream().map(Member::node).toList();
  }

  @Override
  public String url() {
    return members.stream().map(Member::clientAddress).collect(joining(",", "cassandra://", ""));
  }

  @Override
  public synchronized void launching(Node node) throws IOException {
    Member member = member(node);
    if (joined.contains(member) && !member.hasData()) {
      emptied.add(member);
      // With nobody left to stream from, the nodes found a new, empty ring.
      if (!anyHasData()) {
        joined.clear();
        emptied.clear();
      }
    }
    if (joined.add(member)) {
      member.configure(Launch.FOUNDING, members);
    } else {
      member.configure(emptied.contains(member) ? Launch.REPLACING : Launch.RETURNING, members);
    }
  }

  @Override
  public boolean serves(Node node) {
    Member member = member(node);
    if (!member.answers()) {
      return false;
    }
    synchronized (this) {
      emptied.remove(member);
    }
    return true;
  }

  @Override
  public boolean inStep() {
    if (!health.inStep()) {
      return false;
    }
    synchronized (this) {
      emptied.clear();
    }
    return true;
  }

  @Override
  public List<Profile.Setting> timers() {
    return health.timers();
  }

  @Override
  public void close() {
    health.close();
  }

  private boolean anyHasData() throws IOException {
    for (Member peer : members) {
      if (!emptied.contains(peer) && peer.hasData()) {
        return true;
      }
    }
    return false;
  }

  private Member member(Node node) {
    return members.stream().filter(member -> member.node().equals(node)).findFirst().orElseThrow();
  }
}
