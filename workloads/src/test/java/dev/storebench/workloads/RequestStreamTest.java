package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestStreamTest {
  private static final int RECORDS = 1000;

  /** One worker, whose keys are ordered wherever a test reads record numbers from them. */
  private record Worker(Cursor cursor, Request request) {
    static Worker of(String text, long seed, int trial) {
      PortableWorkload workload = Readings.workload(text);
      return new Worker(
          new RequestStream(new DataSet(workload, RECORDS, 1), seed, trial).cursor(),
          new Request(workload.layout()));
    }

    long recordAt(long index) {
      cursor.fill(index, request);
      return Long.parseLong(request.key().toString().substring(4));
    }

    String describe(long index) {
      cursor.fill(index, request);
      int field = request.writtenFields().from();
      return request.operation()
          + " "
          + request.key()
          + (request.operation().writes()
              ? field + Arrays.toString(request.value(field).toArray())
              : "");
    }

    List<String> first(int count) {
      return IntStream.range(0, count).mapToObj(this::describe).toList();
    }

    boolean is(Operation operation) {
      return request.operation() == operation;
    }
  }

  private static String ordered(String distribution, String mix) {
    return "{keys: {distribution: %s, order: ordered}, mix: {%s}}".formatted(distribution, mix);
  }

  @Test
  void aRequestIsTheSameInAnyOrder() {
    List<String> forwards = Worker.of("ycsb-f", 1, 1).first(500);
    Worker backwards = Worker.of("ycsb-f", 1, 1);
    for (int index = 499; index >= 0; index--) {
      assertThat(backwards.describe(index)).isEqualTo(forwards.get(index));
    }
  }

  @Test
  void trialsAndSeedsShareKeysOnlyByChance() {
    Set<Long> keys = new HashSet<>();
    PortableWorkload workload = Readings.workload("{mix: {read: 1}}");
    DataSet data = new DataSet(workload, 5_000_000_000L, 1);
    for (int run = 0; run < 9; run++) {
      Cursor cursor = new RequestStream(data, 1 + run / 3, 1 + run % 3).cursor();
      Worker worker = new Worker(cursor, new Request(workload.layout()));
      IntStream.range(0, 500).forEach(index -> keys.add(worker.recordAt(index)));
    }
    assertThat(keys).hasSize(9 * 500);
  }

  @Test
  void sequentialKeysWrapAroundAndLaterTrialsStartElsewhere() {
    Worker first = Worker.of(ordered("sequential", "read: 1"), 1, 1);
    assertThat(IntStream.of(0, 1, 999, 1000).mapToLong(first::recordAt))
        .containsExactly(0L, 1L, 999L, 0L);
    assertThat(Worker.of(ordered("sequential", "read: 1"), 1, 2).recordAt(0)).isPositive();
  }

  @Test
  void operationsComeByWeightAndCanBeForetold() {
    Worker worker =
        Worker.of(
            "{mix: {read: 1, insert: 2, update: 3, upsert: 4, delete: 5, scan: 6, read-modify-write: 7}}",
            1,
            1);
    int[] counts = new int[7];
    for (int index = 0; index < 56_000; index++) {
      Operation foretold = worker.cursor().operationAt(index);
      worker.cursor().fill(index, worker.request());
      assertThat(worker.request().operation()).isSameAs(foretold);
      counts[foretold.ordinal()]++;
    }
    for (int i = 0; i < counts.length; i++) {
      assertThat(counts[i]).isCloseTo(2000 * (i + 1), within(400));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"latest", "exponential", "ycsb-zipfian"})
  void noReadMissesWhenInsertsAreSlowOrFail(String distribution) throws Exception {
    PortableWorkload workload = Readings.workload(ordered(distribution, "read: 4, insert: 1"));
    RequestStream stream = new RequestStream(new DataSet(workload, RECORDS, 1), 1, 1);
    Set<Long> sent = ConcurrentHashMap.newKeySet();
    Set<Long> stored = ConcurrentHashMap.newKeySet();
    AtomicLong next = new AtomicLong();
    Callable<Integer> work =
        () -> {
          Worker worker = new Worker(stream.cursor(), new Request(workload.layout()));
          int readsOfInserts = 0;
          for (long i = next.getAndIncrement(); i < 50_000; i = next.getAndIncrement()) {
            long number = worker.recordAt(i);
            if (worker.is(Operation.INSERT)) {
              assertThat(number >= RECORDS && sent.add(number)).isTrue();
              if (i % 3 == 0) {
                continue;
              }
              if (i % 100 == 1) {
                Thread.sleep(2);
              }
              stored.add(number);
            } else if (number >= RECORDS) {
              assertThat(stored.contains(number)).isTrue();
              readsOfInserts++;
            }
            worker.cursor().acknowledged();
          }
          return readsOfInserts;
        };
    ExecutorService threads = Executors.newFixedThreadPool(16);
    int readsOfInserts = 0;
    for (Future<Integer> done : threads.invokeAll(Collections.nCopies(16, work))) {
      readsOfInserts += done.get();
    }
    threads.shutdown();
    assertThat(readsOfInserts > 20_000).isEqualTo(!distribution.equals("ycsb-zipfian"));
  }

  @Test
  void latestFollowsTheNewestInsertPastAnOutage() {
    Worker worker = Worker.of(ordered("latest", "read: 1, insert: 1"), 1, 1);
    long newest = RECORDS - 1;
    int reads = 0;
    int readsOfNewest = 0;
    for (int index = 0; index < 40_000; index++) {
      long number = worker.recordAt(index);
      boolean outage = index > 1000 && index < 3000;
      if (worker.is(Operation.INSERT) && !outage) {
        worker.cursor().acknowledged();
        newest = number;
      } else if (worker.is(Operation.READ) && index > 30_000) {
        reads++;
        readsOfNewest += number == newest ? 1 : 0;
      }
    }
    // Zipf(0.99) over about 18,000 records gives the first 9.2%.
    assertThat(readsOfNewest / (double) reads).isCloseTo(0.092, within(0.015));
  }

  @Test
  void balancedDeletesTakeTheRunsOwnInsertsOldestFirst() {
    Worker worker = Worker.of(ordered("latest", "read: 2, insert: 1, delete: 1"), 1, 1);
    List<Long> live = new ArrayList<>();
    for (int index = 0; index < 20_000; index++) {
      long number = worker.recordAt(index);
      if (worker.is(Operation.INSERT)) {
        live.add(number);
      } else if (worker.is(Operation.DELETE)) {
        assertThat(number).isEqualTo(live.isEmpty() ? Long.MAX_VALUE : live.remove(0));
      } else {
        assertThat(number < RECORDS || live.contains(number)).isTrue();
      }
      worker.cursor().acknowledged();
    }
  }

  @Test
  void otherDeletesFollowTheKeyDistribution() {
    Worker worker = Worker.of(ordered("sequential", "delete: 1"), 1, 1);
    assertThat(IntStream.range(0, 3).mapToLong(worker::recordAt)).containsExactly(0L, 1L, 2L);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uniform",
        "zipf",
        "ycsb-zipfian",
        "latest",
        "hotspot",
        "exponential",
        "sequential",
        "{distribution: zipf, moves-every: 1s, form: words}, scan-prefix: 3",
        "{size: 12}, ttl: {1s: 1, none: 1}"
      })
  void fillingAllocatesNothing(String distribution) {
    Worker worker =
        Worker.of(
            "{keys: "
                + distribution
                + ", value: {size: {distribution: zipf, max: 40}, compressible: 50%, read: one},"
                + " mix: {read: 1, insert: 2, update: 1, upsert: 1, delete: 1, scan: 1, read-modify-write: 1}}",
            1,
            1);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    // The JVM allocates a little in this thread as it links and compiles, so the best round counts.
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 8; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int index = round * 10_000; index < (round + 1) * 10_000; index++) {
        worker.cursor().fill(index, worker.request());
        worker.cursor().acknowledged();
      }
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    assertThat(least).isZero();
  }
}
