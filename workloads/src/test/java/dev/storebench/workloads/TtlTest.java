package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TtlTest {
  private final PortableWorkload workload =
      Readings.workload("{mix: {upsert: 1, insert: 1}, ttl: {60s: 3, 1d: 1, None: 2}}");

  @Test
  void recordsShareTheTimesByWeightAndEachKeepsItsOwn() {
    DataSet data = new DataSet(workload, 30_000, 1);
    Request request = new Request(workload.layout());
    Map<String, Integer> loaded = new HashMap<>();
    for (int number = 0; number < data.records(); number++) {
      data.fill(number, request);
      loaded.put(request.key().toString(), request.ttlSeconds());
    }
    assertThat(Collections.frequency(loaded.values(), 60)).isCloseTo(15_000, within(300));
    assertThat(Collections.frequency(loaded.values(), 86_400)).isCloseTo(5_000, within(300));
    assertThat(Collections.frequency(loaded.values(), 0)).isCloseTo(10_000, within(300));

    Cursor cursor = new RequestStream(data, 1, 2).cursor();
    for (int index = 0; index < 1000; index++) {
      if (cursor.operationAt(index) == Operation.UPSERT) {
        cursor.fill(index, request);
        assertThat(loaded).containsEntry(request.key().toString(), request.ttlSeconds());
      }
    }
  }

  @Test
  void insertsStayForTheirMeanLife() {
    // 50 inserts a second, half of which stay for 60 s and half for all 100 s.
    assertThat(Growth.of(workload, 1, 100, Duration.ofSeconds(100)).values()).isEqualTo(4000);
  }

  @Test
  void theSummaryGivesShares() {
    assertThat(workload.summary()).endsWith("; ttl 33.33% none, 50% 60s, 16.67% 24h");
  }

  @Test
  void aTtlOfNoneExpiresNothing() {
    assertThat(Readings.workload("{mix: {read: 1}, ttl: {none: 5, 1h: 0}}"))
        .isEqualTo(Readings.workload("{mix: {read: 1}}"));
  }
}
