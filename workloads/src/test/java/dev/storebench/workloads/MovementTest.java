package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Request;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovementTest {
  private static final long SECOND = 1_000_000_000;

  /** So skewed that every request goes to the hottest record. */
  private static final String ONE_HOT = "distribution: zipf, exponent: 1000";

  @ParameterizedTest
  @ValueSource(strings = {"read", "upsert", "delete", "scan", "increment", "append", "range"})
  void theHottestMovesOnTheDotAlsoInTheWarmUp(String operation) {
    Picks picks = new Picks(ONE_HOT + ", moves-every: 30s, moves-by: 1%", operation);
    assertThat(
            LongStream.of(-30 * SECOND, -1, 0, 30 * SECOND - 1, 30 * SECOND, 3030 * SECOND)
                .map(dueNanos -> picks.at(7, dueNanos)))
        .containsExactly(10L, 10L, 0L, 0L, 990L, 990L);
  }

  @Test
  void aDriftCoolsEachRecordByTheSameRanks() {
    Picks picks = new Picks("distribution: zipf, moves-every: 1s, moves-by: 0.001%", "read");
    for (int index = 0; index < 1000; index++) {
      assertThat((picks.at(index, 5 * SECOND) + 5) % 1000).isEqualTo(picks.at(index, 0));
    }
  }

  @Test
  void aJumpLeavesTheLastTwoHotSetsBehind() {
    Picks picks = new Picks("distribution: hotspot, hot-requests: 100%, moves-every: 1s", "read");
    Set<Long> hot = new HashSet<>();
    for (int second = 0; second < 3; second++) {
      for (int index = 0; index < 5000; index++) {
        hot.add(picks.at(index, second * SECOND));
      }
      assertThat(hot).hasSize(200 * (second + 1));
    }
  }

  @Test
  void withoutMovesTheDueTimeChangesNothing() {
    Picks picks = new Picks("distribution: zipf", "read");
    for (int index = 0; index < 100; index++) {
      assertThat(picks.at(index, 1000 * SECOND)).isEqualTo(picks.at(index, 0));
    }
  }

  private static final class Picks {
    private final Cursor cursor;
    private final Request request;

    Picks(String keys, String operation) {
      PortableWorkload workload =
          Readings.workload(
              "{keys: {order: ordered, %s}, mix: {%s: 1}}".formatted(keys, operation));
      cursor = new RequestStream(new DataSet(workload, 1000, 1), 1, 1).cursor();
      request = new Request(workload.layout());
    }

    long at(long index, long dueNanos) {
      cursor.fill(index, dueNanos, request);
      return Long.parseLong(request.key().toString().substring("user".length()));
    }
  }
}
