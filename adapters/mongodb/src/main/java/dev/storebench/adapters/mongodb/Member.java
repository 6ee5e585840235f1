package dev.storebench.adapters.mongodb;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.mongodb.MongoClientSettings;
import com.mongodb.MongoException;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.connection.ClusterConnectionMode;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.util.List;
import org.bson.Document;

/** A direct line to one mongod that storebench started, whatever its role. */
final class Member implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** How long a question to a dead node takes. The node is looked for throughout. */
  private static final long SEARCH_MILLIS = 400;

  private static final long RECHECK_MILLIS = 50;
  private static final int OPEN_CONNECTIONS = 2;

  private final MongoClient driver;

  /** Starts to connect in the background. */
  Member(ServerAddress address, StoreSettings settings) {
    driver =
        MongoClients.create(
            MongoClientSettings.builder()
                .applicationName("storebench-health")
                .retryReads(false)
                .inetAddressResolver(host -> Endpoint.addresses(host, settings))
                .applyToClusterSettings(
                    cluster ->
                        cluster
                            .hosts(List.of(address))
                            .mode(ClusterConnectionMode.SINGLE)
                            .serverSelectionTimeout(SEARCH_MILLIS, MILLISECONDS))
                .applyToServerSettings(
                    server ->
                        server
                            .heartbeatFrequency(PATIENCE.toMillis(), MILLISECONDS)
                            .minHeartbeatFrequency(RECHECK_MILLIS, MILLISECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(1000, MILLISECONDS))
                .applyToConnectionPoolSettings(pool -> pool.minSize(OPEN_CONNECTIONS))
                .build());
  }

  /** The answer to a command without arguments; empty if the node refuses it or is silent. */
  Document ask(String command) {
    return ask(new Document(command, 1), PATIENCE);
  }

  Document ask(Document command, Duration patience) {
    try {
      return driver
          .getDatabase("admin")
          .withTimeout(patience.toMillis(), MILLISECONDS)
          .runCommand(command);
    } catch (MongoException | IllegalStateException e) {
      return new Document();
    }
  }

  boolean answers() {
    return !ask("ping").isEmpty();
  }

  @Override
  public void close() {
    Client.closeSoon(driver);
  }
}
