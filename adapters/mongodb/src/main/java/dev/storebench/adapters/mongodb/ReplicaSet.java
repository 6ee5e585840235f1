package dev.storebench.adapters.mongodb;

import static java.util.stream.Collectors.joining;

import com.mongodb.ServerAddress;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.bson.Document;

/** Members that all hold the data, vote, and can be elected. */
final class ReplicaSet implements Recipe.Deployment {
  static final Topology TOPOLOGY = new Topology("replica-set", 2, 3, null, List.of());
  static final String NAME = "storebench";

  private static final int MOST_VOTERS = 7;
  private static final Duration LEAST_FAILURE_TIMEOUT = Duration.ofMillis(500);
  private static final long DEFAULT_HEARTBEAT_MILLIS = 2000;
  private static final int HEARTBEATS_PER_TIMEOUT = 5;
  private static final Duration INITIATE_PATIENCE = Duration.ofSeconds(10);

  /** Under load a secondary is always a little behind, so it is given a moment to get there. */
  private static final Duration CATCH_UP_PATIENCE = Duration.ofMillis(500);

  private static final long CATCH_UP_POLL_MILLIS = 25;

  private final StoreSettings settings;
  private final List<Node> nodes;
  private final List<ServerAddress> addresses;
  private final List<Member> members;

  /** The addresses are in the order of the nodes. */
  ReplicaSet(StoreSettings settings, List<Node> nodes, List<ServerAddress> addresses) {
    this.settings = settings;
    this.nodes = List.copyOf(nodes);
    this.addresses = List.copyOf(addresses);
    members = addresses.stream().map(address -> new Member(address, settings)).toList();
  }

  static void check(StoreSettings settings) {
    if (settings.replication().nodes() > MOST_VOTERS) {
      throw new SettingException(
          "nodes", "a MongoDB replica set has at most 7 members that vote; write 7 or fewer");
    }
    Duration timeout = settings.replication().failureTimeout();
    if (timeout != null && timeout.compareTo(LEAST_FAILURE_TIMEOUT) < 0) {
      throw new SettingException(
          "failure-timeout",
          "MongoDB's members would depose a primary at any short stall; write 500ms or more");
    }
    for (String key : List.of("replicaSet", "directConnection", "loadBalanced")) {
      if (Concerns.clientHas(settings, key)) {
        throw new SettingException(
            "client", key + " would keep the driver from following the primary; leave it out");
      }
    }
  }

  @Override
  public List<Node> nodes() {
    return nodes;
  }

  @Override
  public String url() {
    return addresses.stream()
        .map(ServerAddress::toString)
        .collect(joining(",", "mongodb://", "/?replicaSet=" + NAME));
  }

  @Override
  public void launching(Node node) throws IOException {
    MongoRecipe.createData(node);
  }

  /** The members hold their first election themselves, once its time-out has passed. */
  @Override
  public boolean form() {
    Member first = members.get(0);
    if (!first.ask("replSetGetConfig").isEmpty()) {
      return true;
    }
    return members.stream().allMatch(Member::answers)
        && !first.ask(new Document("replSetInitiate", config()), INITIATE_PATIENCE).isEmpty();
  }

  private Document config() {
    List<Document> hosts =
        IntStream.range(0, addresses.size())
            .mapToObj(i -> new Document("_id", i).append("host", addresses.get(i).toString()))
            .toList();
    Document config =
        new Document("_id", NAME)
            .append("members", hosts)
            .append("writeConcernMajorityJournalDefault", settings.durability() == Durability.SYNC);
    Duration timeout = settings.replication().failureTimeout();
    if (timeout != null) {
      long millis = timeout.toMillis();
      config.put(
          "settings",
          new Document("electionTimeoutMillis", millis)
              .append(
                  "heartbeatIntervalMillis",
                  Math.min(DEFAULT_HEARTBEAT_MILLIS, millis / HEARTBEATS_PER_TIMEOUT))
              // A new primary waits this long for a silent member before it takes writes.
              .append("heartbeatTimeoutSecs", (millis + 999) / 1000));
    }
    return config;
  }

  @Override
  public boolean serves(Node node) {
    return members.get(nodes.indexOf(node)).answers();
  }

  @Override
  public List<Node> leaders() {
    return primary(statuses()).stream().mapToObj(nodes::get).toList();
  }

  @Override
  public boolean inStep() {
    List<MemberStatus> statuses = statuses();
    OptionalInt place = primary(statuses);
    if (place.isEmpty()) {
      return false;
    }
    MemberStatus primary = statuses.get(place.getAsInt());
    long deadline = System.nanoTime() + CATCH_UP_PATIENCE.toNanos();
    return primary.seesAllOthersFollow()
        && IntStream.range(0, members.size())
            .filter(i -> i != place.getAsInt())
            .allMatch(i -> catchesUp(members.get(i), statuses.get(i), primary, deadline));
  }

  private static boolean catchesUp(
      Member member, MemberStatus first, MemberStatus primary, long deadlineNanos) {
    for (MemberStatus own = first; own.isSecondary(); own = status(member)) {
      if (own.hasReached(primary)) {
        return true;
      }
      if (System.nanoTime() - deadlineNanos > 0) {
        return false;
      }
      try {
        Thread.sleep(CATCH_UP_POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
    return false;
  }

  /** A thawed or cut-off primary keeps its claim for a while, but under an older term. */
  private OptionalInt primary(List<MemberStatus> statuses) {
    long term = statuses.stream().mapToLong(MemberStatus::term).max().orElseThrow();
    return IntStream.range(0, members.size())
        .filter(i -> statuses.get(i).claimsToLead() && statuses.get(i).term() == term)
        .filter(i -> members.get(i).ask("hello").getBoolean("isWritablePrimary", false))
        .findFirst();
  }

  /** Asks all at once, so that several silent members take no longer than one. */
  private List<MemberStatus> statuses() {
    Executor ownThread =
        question -> {
          Thread thread = new Thread(question, "mongodb-status");
          thread.setDaemon(true);
          thread.start();
        };
    List<CompletableFuture<MemberStatus>> asked =
        members.stream()
            .map(member -> CompletableFuture.supplyAsync(() -> status(member), ownThread))
            .toList();
    return asked.stream().map(CompletableFuture::join).toList();
  }

  private static MemberStatus status(Member member) {
    return new MemberStatus(member.ask("replSetGetStatus"));
  }

  @Override
  public List<Profile.Setting> timers() {
    return ServerState.timers(
        members.stream()
            .map(member -> member.ask("replSetGetConfig").get("config", new Document()))
            .filter(config -> !config.isEmpty())
            .findFirst()
            .orElseGet(Document::new));
  }

  @Override
  public void close() {
    members.forEach(Member::close);
  }
}
