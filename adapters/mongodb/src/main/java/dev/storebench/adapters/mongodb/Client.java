package dev.storebench.adapters.mongodb;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.mongodb.ClientSessionOptions;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.ServerAddress;
import com.mongodb.WriteConcern;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.bulk.ClientBulkWriteOptions;
import com.mongodb.client.model.bulk.ClientBulkWriteResult;
import com.mongodb.client.model.bulk.ClientNamespacedWriteModel;
import com.mongodb.connection.ClusterConnectionMode;
import com.mongodb.connection.ClusterSettings;
import com.mongodb.connection.ClusterType;
import com.mongodb.connection.ServerDescription;
import com.mongodb.connection.ServerSettings;
import com.mongodb.connection.ServerType;
import com.mongodb.event.ConnectionCheckedOutEvent;
import com.mongodb.event.ConnectionPoolListener;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.bson.BSONException;
import org.jspecify.annotations.Nullable;

/** The driver's client. It turns what a call throws into failed or unknown. */
final class Client implements AutoCloseable {
  private static final Duration CLOSE_PATIENCE = Duration.ofMillis(500);
  private static final int BULK_WRITE_WIRE_VERSION = 25;

  /**
   * The connections that this thread's call has taken. The driver throws one type of exception
   * whether time ran out before or after sending; a call that took no connection sent nothing.
   */
  @SuppressWarnings("ThreadLocalUsage") // One for each client, as each has its own listener.
  private final ThreadLocal<int[]> checkouts = ThreadLocal.withInitial(() -> new int[1]);

  private final Endpoint endpoint;
  private final MongoClientSettings settings;
  private final MongoClient driver;
  private final Errors errors;
  private volatile boolean closed;
  private volatile boolean bulkWrites;

  /** Starts to connect in the background. */
  Client(Endpoint endpoint, int connections, Duration timeout) {
    this(endpoint, endpoint.driver(connections, timeout));
  }

  Client(Endpoint endpoint, MongoClientSettings.Builder options) {
    ConnectionPoolListener counter =
        new ConnectionPoolListener() {
          @Override
          public void connectionCheckedOut(ConnectionCheckedOutEvent event) {
            checkouts.get()[0]++;
          }
        };
    this.endpoint = endpoint;
    settings =
        options
            .applyToConnectionPoolSettings(pool -> pool.addConnectionPoolListener(counter))
            .build();
    driver = MongoClients.create(settings);
    errors = new Errors(endpoint.toString());
  }

  /** The store's database, whose calls have the request time-out. */
  MongoDatabase database() {
    return driver.getDatabase(endpoint.database());
  }

  /** The store's database on the primary, for work that is no request. */
  MongoDatabase database(Duration patience) {
    return database()
        .withReadPreference(ReadPreference.primary())
        .withReadConcern(ReadConcern.LOCAL)
        .withTimeout(patience.toMillis(), MILLISECONDS);
  }

  MongoDatabase admin(Duration patience) {
    return driver.getDatabase("admin").withTimeout(patience.toMillis(), MILLISECONDS);
  }

  /** Without causal consistency, which single requests do not have either. */
  ClientSession startSession() throws StoreException {
    return call(
        () ->
            driver.startSession(ClientSessionOptions.builder().causallyConsistent(false).build()));
  }

  <T extends @Nullable Object> T call(Supplier<T> work) throws StoreException {
    return call(work, false);
  }

  /** Work that goes in steps may have had an effect although the server refuses it. */
  <T extends @Nullable Object> T call(Supplier<T> work, boolean inSteps) throws StoreException {
    if (closed) {
      throw StoreException.failed("closed", "the store is closed", null);
    }
    int[] taken = checkouts.get();
    taken[0] = 0;
    try {
      return work.get();
    } catch (MongoException | BSONException | IllegalStateException e) {
      throw taken[0] == 0 ? errors.unsent(e, driver.getClusterDescription()) : sent(e, inSteps);
    }
  }

  /** Within a {@link #call} that had a connection, what one of its errors means. */
  StoreException sent(RuntimeException e, boolean inSteps) {
    return errors.sent(e, inSteps || checkouts.get()[0] > 1);
  }

  /** Within a {@link #call}, and only if the server {@link #hasBulkWrite}. */
  ClientBulkWriteResult bulkWrite(
      List<ClientNamespacedWriteModel> writes, ClientBulkWriteOptions options) {
    return driver.bulkWrite(writes, options);
  }

  /** Whether the servers are of version 8.0 or later. An outage does not change the answer. */
  boolean hasBulkWrite() {
    if (!bulkWrites) {
      bulkWrites =
          descriptions().stream()
                  .filter(ServerDescription::isOk)
                  .mapToInt(ServerDescription::getMaxWireVersion)
                  .min()
                  .orElse(0)
              >= BULK_WRITE_WIRE_VERSION;
    }
    return bulkWrites;
  }

  void run(Runnable work) throws StoreException {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  WriteConcern writeConcern() {
    return settings.getWriteConcern();
  }

  List<Profile.Setting> settings() {
    return endpoint.describe(settings);
  }

  /** Refuses at once what a standalone server would refuse at every read. */
  void checkReadConcern() throws StoreException {
    if (settings.getReadConcern().equals(ReadConcern.LINEARIZABLE)
        && driver.getClusterDescription().getType() == ClusterType.STANDALONE) {
      throw StoreException.failed(
          "refused",
          this
              + " is no replica set, and so has no linearizable reads; write \"read-from: primary\"",
          null);
    }
  }

  /** The routers or members that the driver knows of, each with a pool of its own. */
  List<ServerAddress> servers() {
    return descriptions().stream().map(ServerDescription::getAddress).toList();
  }

  /** The same without arbiters, which hold no data. */
  List<ServerAddress> dataServers() {
    return descriptions().stream()
        .filter(server -> server.getType() != ServerType.REPLICA_SET_ARBITER)
        .map(ServerDescription::getAddress)
        .toList();
  }

  boolean sharded() {
    return driver.getClusterDescription().getType() == ClusterType.SHARDED;
  }

  /** A further driver with the same login, for one of the servers in whichever role. */
  MongoClient directTo(ServerAddress server, Duration timeout) {
    ClusterSettings alone =
        ClusterSettings.builder().hosts(List.of(server)).mode(ClusterConnectionMode.SINGLE).build();
    return MongoClients.create(
        endpoint
            .driver(1, timeout)
            .readConcern(ReadConcern.LOCAL)
            .retryReads(false)
            .applyToClusterSettings(cluster -> cluster.applySettings(alone))
            // No failover is timed through it, so a dead server need not be called so often.
            .applyToServerSettings(
                monitor -> monitor.applySettings(ServerSettings.builder().build()))
            .build());
  }

  /** Whether requests are spread over the pools of several routers or members. */
  boolean usesSeveralPools() {
    boolean readsFromSecondaries = !settings.getReadPreference().getName().startsWith("primary");
    return servers().size() > 1 && (sharded() || readsFromSecondaries);
  }

  /**
   * How long after a server falls silent a request can still be waiting for it: until the driver's
   * monitor gives up on it, and then for the last request's time-out.
   */
  Duration longestWaitForSilentServer(Duration timeout) {
    return timeout
        .plusMillis(settings.getServerSettings().getHeartbeatFrequency(MILLISECONDS))
        .plusMillis(settings.getSocketSettings().getConnectTimeout(MILLISECONDS));
  }

  /** The members of a replica set that are up and hold data. */
  int membersUp() {
    return (int)
        descriptions().stream()
            .filter(ServerDescription::isReplicaSetMember)
            .filter(server -> server.isPrimary() || server.isSecondary())
            .count();
  }

  private List<ServerDescription> descriptions() {
    return driver.getClusterDescription().getServerDescriptions();
  }

  @Override
  public void close() {
    closed = true;
    closeSoon(driver);
  }

  /** The driver ends its sessions on the server first, which a frozen server would hold up. */
  static void closeSoon(MongoClient driver) {
    Thread closer = new Thread(driver::close, "mongodb-close");
    closer.setDaemon(true);
    closer.start();
    try {
      closer.join(CLOSE_PATIENCE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public String toString() {
    return "MongoDB at " + endpoint;
  }
}
