package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.config.Value;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the requests that each preset really makes to the published figures. */
class PresetsTest {
  private static final int REQUESTS = 20_000;

  @ParameterizedTest
  @CsvSource({
    "twitter-52, 20, 273, 0.93, 86400, 0.65",
    "twitter-29, 36, 799, 0.86, 3600, 0.67",
    "twitter-12, 44, 1030, 0.20, 300, 0.98",
    "twitter-14, 96, 414, 0.65, 86400, 1",
    "twitter-37, 72, 20134, 0.63, 20, 0.91",
    "rocksdb-mixgraph, 48, 35, 0.85, 0, 1"
  })
  void aPresetHasItsSizesItsReadsAndItsCommonestTtl(
      String name, int keyBytes, int valueBytes, double readShare, int ttl, double ttlShare) {
    PortableWorkload workload = Readings.workload(name);
    DataSet data = new DataSet(workload, REQUESTS, 1);
    Cursor cursor = new RequestStream(data, 1, 1).cursor();
    Request request = new Request(workload.layout());
    double reads = 0;
    double bytes = 0;
    double withTtl = 0;
    Set<Integer> keyLengths = new HashSet<>();
    for (int number = 0; number < REQUESTS; number++) {
      cursor.fill(number, request);
      reads += request.operation() == Operation.READ ? 1 : 0;
      keyLengths.add(request.key().length());
      data.fill(number, request);
      bytes += request.value(0).length();
      withTtl += request.ttlSeconds() == ttl ? 1 : 0;
    }
    assertThat(keyLengths).containsExactly(keyBytes);
    assertThat(workload.layout().fields()).hasSize(1);
    assertThat(bytes / REQUESTS).isCloseTo(valueBytes, within(1.0));
    // The published shares are rounded, and some add up to 0.99.
    assertThat(reads / REQUESTS).isCloseTo(readShare, within(0.015));
    assertThat(withTtl / REQUESTS).isCloseTo(ttlShare, within(0.015));
  }

  @Test
  void theLargestValuesComeWithFewerRecords() {
    assertThat(Readings.ofFlag("twitter-37").records().map(Value::text)).contains("20k");
  }
}
