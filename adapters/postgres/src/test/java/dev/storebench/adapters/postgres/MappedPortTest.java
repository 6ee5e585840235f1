package dev.storebench.adapters.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.time.Duration;
import org.junit.jupiter.api.Test;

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
