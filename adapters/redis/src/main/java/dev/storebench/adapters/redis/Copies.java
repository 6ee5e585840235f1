package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.HostAndPort;

/** What concerns all of a store's servers: how many confirm a write, their promise, their rest. */
final class Copies {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration SETTLING_TIMEOUT = Duration.ofSeconds(60);

  /** Work on a connection of its own to one server. */
  interface Visit {
    void to(Client server) throws StoreException;
  }

  private final Directory directory;
  private final Endpoint endpoint;

  Copies(Directory directory, Endpoint endpoint) {
    this.directory = directory;
    this.endpoint = endpoint;
  }

  int shards() {
    return directory.map().shards().size();
  }

  void eachPrimary(Visit visit) throws StoreException {
    for (HostAndPort primary : directory.map().primaries()) {
      visit(primary, TIMEOUT, visit);
    }
  }

  /** The number for WAIT. A store given by URL waits for none unless the suite says so. */
  int confirmingReplicas(StoreSettings settings) throws StoreException {
    Replication asked = settings.replication();
    boolean own = settings.url() != null;
    if (asked.acknowledge() == Replication.Acknowledge.ONE
        || (own && asked.askedAcknowledge() == null)) {
      return 0;
    }
    int copies = own && asked.replicas() == null ? 1 + mostReplicas() : asked.copies();
    return asked.acknowledge().of(copies) - 1;
  }

  /**
   * Waits until the replicas have all writes, and no server rewrites its files. A store given by
   * URL may have lost a replica for good, so there only the connected ones count.
   */
  void settle(StoreSettings settings) throws StoreException {
    int replicas = settings.url() == null ? settings.replication().copies() - 1 : 0;
    for (Shard shard : directory.map().shards()) {
      visit(
          shard.primary(),
          SETTLING_TIMEOUT,
          server -> {
            ServerState primary = new ServerState(server);
            primary.awaitReplicas(replicas);
            primary.awaitQuietDisk();
          });
      for (HostAndPort replica : shard.replicas()) {
        try {
          visit(replica, TIMEOUT, server -> new ServerState(server).awaitQuietDisk());
        } catch (StoreException e) {
          // Sentinels go on naming a replica that is gone, and it disturbs no measurement.
        }
      }
    }
  }

  /** The profile of the primary that promises least. */
  Profile weakest(Set<String> passed, int confirming, List<Profile.Setting> driverSettings)
      throws StoreException {
    List<Profile> profiles = new ArrayList<>();
    eachPrimary(
        server ->
            profiles.add(new ServerState(server).profile(passed, confirming, driverSettings)));
    return Collections.min(
        profiles,
        Comparator.comparing(
            Profile::durability, Comparator.nullsFirst(Comparator.naturalOrder())));
  }

  private int mostReplicas() throws StoreException {
    List<Integer> counts = new ArrayList<>();
    eachPrimary(
        server -> {
          String count = new ServerState(server).info("replication").get("connected_slaves");
          if (count == null) {
            throw StoreException.failed(
                "denied",
                "Redis at "
                    + server.endpoint()
                    + " does not say how many replicas it has; give the copies of each record as"
                    + " \"replicas\"",
                null);
          }
          counts.add(Integer.parseInt(count));
        });
    return Collections.max(counts);
  }

  private void visit(HostAndPort server, Duration timeout, Visit visit) throws StoreException {
    try (Client client = new Client(endpoint.at(server), 1, timeout)) {
      visit.to(client);
    }
  }
}
