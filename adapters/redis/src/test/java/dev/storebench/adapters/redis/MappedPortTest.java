package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** Docker's proxy accepts a connection to a dead node's port, and then hangs up. */
class MappedPortTest {
  @Test
  void aRequestToADeadNodeFailsAndIsNotUnknown() throws IOException {
    try (ServerSocket proxy = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUpOnAll(proxy)).start();
      StoreSettings settings = StoreSettings.of("redis").withGateway("127.0.0.1");
      Endpoint node = Endpoint.of("redis://node.invalid:" + proxy.getLocalPort(), settings);

      try (Client client = new Client(node, 1, Duration.ofSeconds(5))) {
        assertThatThrownBy(() -> client.send(new CommandArguments(Command.INCR).add("key")))
            .isInstanceOfSatisfying(
                StoreException.class, e -> assertThat(e.mayHaveTakenEffect()).isFalse())
            .hasMessageNotContaining("unknown host");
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
