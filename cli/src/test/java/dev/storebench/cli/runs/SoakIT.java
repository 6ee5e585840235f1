package dev.storebench.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Half an hour on a Redis with Sentinel, with a fault every minute. docs/mishaps.md has a result.
 */
@Tag("long")
class SoakIT {
  /** A multiple of 5. */
  private static final int MINUTES = Integer.getInteger("minutes", 30);

  private static final int RATE = 500;
  private static final String SUITE =
      """
      records: 20k
      rate: %d
      arrivals: even
      warmup: 5s
      duration: %dm
      slo: {p99: 1s} # Any answer is good, so that a busy machine holds up no recovery.
      stores: [{type: redis, nodes: 3, failure-timeout: 2s}]
      faults:
        - {at: 10s, do: kill, node: primary, for: 10s, every: 5m}
        - {at: 70s, do: pause, node: primary, for: 10s, every: 5m}
        - {at: 130s, do: partition, node: primary, for: 10s, every: 5m}
        - {at: 190s, do: stop, node: replica, for: 10s, every: 5m}
        - {at: 250s, do: wipe, node: replica, for: 10s, every: 5m}
      """
          .formatted(RATE, MINUTES);

  /** What one JVM holds. The heap is what a full collection leaves. */
  private record Held(long heapKb, long residentKb, long threads, long files) {}

  @TempDir Path home;

  @Test
  void memoryThreadsAndFilesStayFlatAndTheCountsAddUp() throws Exception {
    OwnRedis.require();
    Launched.requireNetwork();
    try (Launched run = Launched.suite(home, Launched.UNTUNED, SUITE)) {
      run.awaitLine("easuring");
      long originNanos = System.nanoTime();
      List<ProcessHandle> processes = run.descendants();
      Map<Integer, List<Held>> byMinute = new TreeMap<>();
      // After each round of the five faults, once the store is whole again.
      for (int minute = 5; minute <= MINUTES; minute += 5) {
        TimeUnit.NANOSECONDS.sleep(
            originNanos + TimeUnit.SECONDS.toNanos(60L * minute - 10) - System.nanoTime());
        byMinute.put(minute, List.of(held(run.pid()), held(trialJvm(processes))));
        System.out.println(
            minute
                + " min: "
                + byMinute.get(minute)
                + ", "
                + run.descendants().size()
                + " processes");
        assertThat(run.descendants().size()).isLessThanOrEqualTo(processes.size() + 10);
      }
      JsonNode trial = Launched.trial(run.exits(0), "redis");
      System.out.println(trial.get("requests") + " " + trial.get("probe") + "\n" + run.output());
      run.leavesNothingOf(processes);
      for (int jvm = 0; jvm < 2; jvm++) {
        Held first = byMinute.get(5).get(jvm);
        Held last = byMinute.get(MINUTES).get(jvm);
        assertThat(last.heapKb()).isLessThan(first.heapKb() + 10_000);
        assertThat(last.threads()).isLessThan(first.threads() + 10);
        assertThat(last.files()).isLessThan(first.files() + 10);
      }
      assertCountsAddUp(trial, run.folder());
    }
  }

  private static void assertCountsAddUp(JsonNode trial, Path folder) throws IOException {
    double due = 60.0 * MINUTES * RATE;
    assertThat(Launched.number(trial, "/requests/scheduled")).isEqualTo(due);
    assertThat(
            Stream.of("ok", "failed", "unknown", "notSent")
                .mapToDouble(outcome -> Launched.number(trial, "/requests/" + outcome))
                .sum())
        .isEqualTo(due);
    List<String[]> rows =
        Files.readAllLines(folder.resolve("timeline.csv")).stream()
            .map(line -> line.split(",", -1))
            .toList();
    List<String> header = List.of(rows.get(0));
    for (String outcome : List.of("scheduled", "ok")) {
      int reads = header.indexOf("read_" + outcome);
      int writes = header.indexOf("write_" + outcome);
      assertThat(
              rows.stream()
                  .skip(1)
                  .mapToDouble(row -> Long.parseLong(row[reads]) + Long.parseLong(row[writes]))
                  .sum())
          .isEqualTo(Launched.number(trial, "/requests/" + outcome));
    }
    assertThat(trial.get("faults"))
        .hasSize(MINUTES)
        .allMatch(fault -> fault.get("recoveryS").isNumber());
    assertThat(Launched.number(trial, "/probe/acknowledged")).isPositive();
    assertThat(Launched.number(trial, "/loaded/lost")).isZero();
  }

  private static long trialJvm(List<ProcessHandle> processes) throws IOException {
    for (ProcessHandle process : processes) {
      if (process.info().command().orElse("").endsWith("/java")
          && Files.readString(Path.of("/proc/" + process.pid(), "cmdline")).contains("TrialMain")) {
        return process.pid();
      }
    }
    throw new AssertionError("no trial is running");
  }

  private static Held held(long pid) throws Exception {
    Path proc = Path.of("/proc/" + pid);
    String status = Files.readString(proc.resolve("status"));
    long files = proc.resolve("fd").toFile().list().length;
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram").start();
    String classes = new String(histogram.getInputStream().readAllBytes(), UTF_8);
    return new Held(
        after("Total +\\d+", classes) / 1024,
        after("VmRSS:", status),
        after("Threads:", status),
        files);
  }

  private static long after(String label, String text) {
    Matcher number = Pattern.compile(label + "\\s+(\\d+)").matcher(text);
    assertThat(number.find()).as(text).isTrue();
    return Long.parseLong(number.group(1));
  }
}
