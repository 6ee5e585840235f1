package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.assertThat;
import java.net.InetAddress;
import dev.storebench.adapters.api.StoreSettings;
import org.junit.jupiter.api.Test;
import java.io.IOException;
import java.time.Duration;
import java.sql.Connection;
import dev.storebench.adapters.api.StoreException;
import java.net.ServerSocket;

/** Docker's proxy accepts a connection to a dead node's port, and then hangs up. */
class MappedPortTest {
  @Test
  void aDeadNodeCountsAsDown() throws IOException {
    try (ServerSocket proxy = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUpOnAll(proxy)).start();
      String url = PostgresRecipe.url("127.0.0.1:" + proxy.getLocalPort());
      Endpoint node = Endpoint.of(url, StoreSettings.of("postgres"));

      try (Client client = new Client(node, 1, Duration.ofSeconds(5))) {
        assertThatThrownBy(() -> client.call(Connection::isClosed))
            .isInstanceOfSatisfying(
                StoreException.class, e -> assertThat(Errors.isDown(e)).isTrue());
      }
    }
  }

  private static void hangUpOnAll(ServerSocket proxy) {
    try {
      while (true) {
        proxy.accept().close();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }
}
