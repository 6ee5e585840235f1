package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeriesAndCountersTest {
  private record Item(String series, long timeMillis, long id) {}

  @ParameterizedTest
  @CsvSource({"1003, 10, 20, 1000", "1003, 10, 200, 50", "7, 10, 5, 5", "500, 1, 600, 1000"})
  void rangeExpectsExactlyTheLoadedItemsInItsWindow(int records, int count, int window, int limit) {
    DataSet data =
        data(
            "{mix: {append: 1, range: 1}, series: {count: %d, window: %d, limit: %d}}"
                .formatted(count, window, limit),
            records);
    Request request = new Request(data.workload().layout());
    List<Item> loaded =
        LongStream.range(0, records)
            .mapToObj(
                n -> {
                  data.fillItem(n, request);
                  return item(request);
                })
            .toList();
    Cursor cursor = new RequestStream(data, 1, 1).cursor();
    int ranges = 0;
    for (long index = 0; index < 2000; index++) {
      cursor.fill(index, request);
      if (request.operation() == Operation.RANGE) {
        ranges++;
        assertThat((long) cursor.leastItems()).isEqualTo(Math.min(limit, within(request, loaded)));
      }
    }
    assertThat(ranges).isBetween(900, 1100);
  }

  @Test
  void appendsAreAllDistinctOftenShareATimeAndKeepRangesAsFullAsTheWindow() {
    DataSet data = data("{mix: {append: 4, range: 1}, series: {count: 20, window: 30}}", 100);
    Request request = new Request(data.workload().layout());
    Cursor cursor = new RequestStream(data, 1, 1).cursor();
    List<Item> items = new ArrayList<>();
    List<Long> found = new ArrayList<>();
    for (long index = 0; index < 10_000; index++) {
      cursor.fill(index, request);
      if (request.operation() == Operation.APPEND) {
        assertThat(request.item().length()).isEqualTo(1000);
        items.add(item(request));
      } else if (index > 1000) {
        found.add(within(request, items));
      }
    }
    assertThat(items).extracting(Item::id).doesNotHaveDuplicates().allMatch(id -> id >= 100);
    // With one item a second at random, 1 - 1/e of the seconds have any.
    assertThat(items.stream().map(item -> item.series() + item.timeMillis()).distinct().count())
        .isBetween((long) (items.size() * 0.60), (long) (items.size() * 0.66));
    assertThat(found.stream().mapToLong(n -> n).average().orElseThrow()).isBetween(28.5, 30.5);
  }

  @Test
  void countersAreAsManyAsRecordsAndNeedNoLoading() {
    DataSet data = data("{mix: {increment: 1, total: 1}}", 50);
    Request request = new Request(data.workload().layout());
    Cursor cursor = new RequestStream(data, 1, 1).cursor();
    Map<String, Long> amounts = new HashMap<>();
    for (long index = 0; index < 5000; index++) {
      cursor.fill(index, request);
      amounts.put(request.key().toString(), request.amount());
    }
    assertThat(amounts.values()).hasSize(50).containsOnly(1L);
    assertThat(data.size()).isZero();
  }

  @Test
  void loadedAndWrittenRecordsCarryTheTtl() {
    DataSet data = data("{mix: {upsert: 1}, ttl: 2m}", 50);
    Request loaded = new Request(data.workload().layout());
    Request written = new Request(data.workload().layout());
    data.fill(0, loaded);
    new RequestStream(data, 1, 1).cursor().fill(0, written);
    assertThat(List.of(loaded, written)).extracting(Request::ttlSeconds).containsOnly(120);
    assertThat(data.workload().layout().expires()).isTrue();
    assertThat(data.workload().missesExpected()).isTrue();
  }

  @Test
  void laterTrialOnKeptDataInsertsNewKeysAndReadsOnlyKeysThatExist() {
    DataSet data = data("ycsb-d", 100);
    Request request = new Request(data.workload().layout());
    Set<String> held = new HashSet<>();
    for (int number = 0; number < 100; number++) {
      data.fill(number, request);
      held.add(request.key().toString());
    }
    for (long firstNew : new long[] {1L << 61, (1L << 61) + (1 << 20)}) {
      Cursor cursor = new RequestStream(data, 1, 1, firstNew).cursor();
      for (long index = 0; index < 5000; index++) {
        cursor.fill(index, request);
        cursor.acknowledged();
        assertThat(held.add(request.key().toString()))
            .isEqualTo(request.operation() == Operation.INSERT);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{mix: {read: 1}, ttl: 1500ms} | whole seconds",
        "{mix: {read: 1}, ttl: 60} | 60s",
        "{mix: {append: 1}, ttl: 1s} | is for records",
        "{mix: {read: 1}, series: {count: 1}} | no append or range",
        "{mix: {range: 1}, series: {windw: 1}} | window"
      })
  void keysThatCannotWorkAreRefused(String yaml, String advice) {
    assertThatThrownBy(() -> data(yaml, 1)).hasMessageContaining(advice);
  }

  /** 100 requests a second for 10 s, on 50 records. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ycsb-a | 0 | 0",
        "ycsb-d | 50 | 0",
        "{mix: {insert: 3, delete: 1}} | 500 | 0",
        "{mix: {insert: 1, append: 1}, ttl: 2s} | 600 | 0",
        "{mix: {increment: 1, total: 99}} | 0 | 10",
        "{mix: {increment: 1}} | 0 | 50"
      })
  void growthIsWhatStaysOfTheWrites(String yaml, long values, long counters) {
    assertThat(Growth.of(Readings.workload(yaml), 50, 100, Duration.ofSeconds(10)))
        .isEqualTo(new Growth(values, counters));
  }

  private static long within(Request range, List<Item> items) {
    String series = range.key().toString();
    return items.stream()
        .filter(item -> item.series().equals(series))
        .filter(
            item ->
                item.timeMillis() >= range.timeMillis() && item.timeMillis() < range.untilMillis())
        .count();
  }

  private static Item item(Request append) {
    return new Item(append.key().toString(), append.timeMillis(), append.itemId());
  }

  private static DataSet data(String yaml, long records) {
    return new DataSet(Readings.workload(yaml), records, 1);
  }
}
