package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks a ring whether it is whole, over a session of its own. */
final class RingHealth implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  /** A fault that fits between two polls this close is too short to leave hints. */
  private static final Duration MOST_UNWATCHED = Duration.ofSeconds(1);

  private static final String PHI = "phi_convict_threshold";
  private static final String READ_TIMEOUT = "read_request_timeout";
  private static final String WRITE_TIMEOUT = "write_request_timeout";
  private static final String HINTS_FLUSH = "hints_flush_period";
  private static final List<String> TIMERS = List.of(PHI, READ_TIMEOUT, WRITE_TIMEOUT, HINTS_FLUSH);

  private final List<Member> members;
  private final Target target;
  private @Nullable Client client;
  private Config timers = ConfigFactory.empty();
  private boolean closed;
  private boolean whole;
  private long wholeSinceNanos;
  private long askedNanos;

  RingHealth(List<Member> members, String url, @Nullable String gateway) {
    this.members = members;
    Layout none = new Layout(List.of("none"), Set.of());
    StoreSettings plain = StoreSettings.of("cassandra").withGateway(gateway);
    target = new Target(plain, url, "system_traces", none, 1, TIMEOUT);
  }

  /**
   * Whether each node reaches all others and none holds hints. A missed write becomes a hint when
   * it times out, and a file at the next flush, so the ring must have been whole for that long.
   */
  synchronized boolean inStep() {
    boolean watched = whole && System.nanoTime() - askedNanos < MOST_UNWATCHED.toNanos();
    whole = eachReachesAll();
    askedNanos = System.nanoTime();
    if (!watched) {
      wholeSinceNanos = askedNanos;
    }
    return whole
        && askedNanos - wholeSinceNanos
            > timers.getDuration(WRITE_TIMEOUT).plus(timers.getDuration(HINTS_FLUSH)).toNanos()
        && members.stream().noneMatch(Member::holdsHints);
  }

  /** As the ring stated them when it was first whole. */
  synchronized List<Profile.Setting> timers() {
    return TIMERS.stream().map(name -> new Profile.Setting(name, timer(name))).toList();
  }

  private @Nullable String timer(String name) {
    if (!timers.hasPath(name)) {
      return null;
    }
    return name.equals(PHI) ? Conviction.describe(timers.getDouble(PHI)) : timers.getString(name);
  }

  /** A read at ALL, through each coordinator, of a table that has a replica on every node. */
  private boolean eachReachesAll() {
    try {
      Client connected = connected();
      if (connected == null || connected.connectedNodes().size() < members.size()) {
        return false;
      }
      SimpleStatement read =
          SimpleStatement.newInstance(Cql.text("roll-call"))
              .setConsistencyLevel(ConsistencyLevel.ALL);
      connected.executeAll(connected.nodes().stream().map(read::setNode).toList(), members.size());
      if (timers.isEmpty()) {
        timers = readTimers(connected);
      }
      return true;
    } catch (StoreException e) {
      return false;
    }
  }

  /** A session that was opened before the nodes had all met may never learn of some. */
  private @Nullable Client connected() throws StoreException {
    if (client != null && client.nodes().size() != members.size()) {
      client.close();
      client = null;
    }
    if (client == null && !closed && members.stream().allMatch(Member::answers)) {
      Endpoint endpoint = Endpoint.of(target.location(), target.settings());
      client = Client.connect(endpoint, new DriverSettings(endpoint, target), TIMEOUT);
    }
    return client;
  }

  private static Config readTimers(Client client) throws StoreException {
    Map<String, String> values = new HashMap<>();
    for (Row row : client.execute(SimpleStatement.newInstance(Cql.text("some-settings"), TIMERS))) {
      values.put(requireNonNull(row.getString("name")), requireNonNull(row.getString("value")));
    }
    return ConfigFactory.parseMap(values);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (client != null) {
      client.close();
      client = null;
    }
  }
}
