package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.testkit.Requests;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class RedisRoomIT {
  private static final int COUNT = 10_000;

  private OwnServer server;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    server =
        OwnServer.start(
            StoreSettings.of("redis").withDurability(Durability.NONE).withMemory(100 << 20),
            folder);
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "READ, 10, 100, false",
    "SCAN, 10, 100, true",
    "READ, 10, 20, false",
    "READ, 1, 8, false",
    "SCAN, 1, 8, true",
    "READ, 1, 4096, true",
    "RANGE, 1, 8, false",
    "RANGE, 1, 500, false"
  })
  void estimateIsNearWhatALoadTakes(Operation operation, int fields, int size, boolean expires)
      throws Exception {
    Requests requests = new Requests(layout(operation, fields, expires));
    String[] values = Collections.nCopies(fields, "x".repeat(size)).toArray(String[]::new);
    long before = dataBytes();
    try (Store store = server.open(requests.layout())) {
      for (long number = 0; number < COUNT; number++) {
        if (operation == Operation.RANGE) {
          store.append(requests.append("user" + number % 10, number, number, values[0]));
        } else {
          Request request = requests.insert("user%019d".formatted(number), values);
          request.setTtlSeconds(expires ? 3600 : 0);
          store.insert(request);
        }
      }
    }
    Target target = server.target(requests.layout());
    Room room = new Room(target, Endpoint.of(target.location(), target.settings()));
    assertThat((double) (dataBytes() - before))
        .isCloseTo(
            room.estimate(COUNT, (long) COUNT * fields * size), withinPercentage(100 * Room.ERROR));
  }

  @Test
  void loadThatFitsOnlyWithoutOverheadIsRefusedWithAdvice() throws Exception {
    try (Store store = server.open(layout(Operation.READ, 10, false))) {
      assertThatThrownBy(() -> store.checkRoom(95_000, 95_000_000))
          .hasMessageMatching(".*under maxmemory. Load less, or raise the store's \"memory\" to.*");
    }
  }

  @Test
  void closeCallIsRefusedOnlyWhereKeysWouldBeEvicted() throws Exception {
    server.admin().setrange("foreign", 40 << 20, "x");
    try (Store store = server.open(layout(Operation.READ, 10, false))) {
      assertThatNoException().isThrownBy(() -> store.checkRoom(32_000, 32_000_000));
      server.admin().configSet("maxmemory-policy", "allkeys-lru");
      assertThatThrownBy(() -> store.checkRoom(32_000, 32_000_000))
          .hasMessageContaining("with allkeys-lru it could evict keys");
      assertThatNoException().isThrownBy(() -> store.checkRoom(20_000, 20_000_000));
    }
  }

  @Test
  void withoutMaxmemoryTheMachineIsTheLimit() throws Exception {
    server.admin().configSet("maxmemory", "0");
    try (Store store = server.open(layout(Operation.READ, 10, false))) {
      assertThatNoException().isThrownBy(() -> store.checkRoom(95_000, 95_000_000));
      assertThatThrownBy(() -> store.checkRoom(1L << 40, 1L << 50))
          .hasMessageContaining("machine's memory");
    }
  }

  private long dataBytes() {
    return server
        .admin()
        .info("memory")
        .lines()
        .filter(line -> line.startsWith("used_memory:"))
        .mapToLong(line -> Long.parseLong(line.substring("used_memory:".length())))
        .sum();
  }

  private static Layout layout(Operation operation, int fields, boolean expires) {
    List<String> names = IntStream.range(0, fields).mapToObj(i -> "field" + i).toList();
    return new Layout(names, Set.of(operation), expires);
  }
}
