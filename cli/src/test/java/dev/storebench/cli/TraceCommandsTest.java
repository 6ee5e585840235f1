package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCommandsTest {
  @TempDir Path folder;
  private Path trace;

  /** 100 rows a second for 200 s, on 500 keys. */
  @BeforeEach
  void writeTrace() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("time,operation,key,size\n");
    for (int row = 0; row < 20_000; row++) {
      text.append(row / 100 + ",get,customer-" + (100 + random.nextInt(500)) + ",64\n");
    }
    trace = Files.writeString(folder.resolve("day.csv"), text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          speed: 1   | --seed=1        | 100/s    | 10s | 190s
          speed: 10x | --seed=1        | 1,000/s  | 2s  | 18s
          rows: 1k   | --seed=1        | 100/s    | 1s  | 9s
          name: day  | --rate=4000     | 4,000/s  | 500ms | 4.5s
          speed: 1   | --warmup=50s    | 100/s    | 50s | 150s
          speed: 1   | --duration=197s | 100/s    | 3s  | 197s
          name: day  | --rate=max      | max rate | 0s  | .* at most
          """)
  void theTraceGivesTheSuitesDefaults(
      String key, String flag, String rate, String warmup, String duration) {
    Session check = check("{trace: '" + trace + "', " + key + "}", flag);

    assertThat(check.out())
        .containsPattern("rate +" + rate)
        .containsPattern("warmup +" + warmup)
        .containsPattern("duration +" + duration);
    assertThat(check.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --duration=201s          | 2 | the trace day lasts 200s at 100/s
          --rate=find              | 2 | would run out of trace
          --keep=true              | 2 | cannot be kept
          --shape={ramp: [1, 100]} | 2 | a trace has a shape of its own
          --records=7              | 0 | "records" has no effect
          """)
  void whatATraceCannotDoIsSaid(String flag, int exitCode, String message) {
    Session check = check(trace.toString(), flag);

    assertThat(check.exitCode()).isEqualTo(exitCode);
    assertThat(check.err()).contains(message);
  }

  @Test
  void aTimedReplayBesideItDoesNotCutOneAtMaxRate() {
    Session check =
        Session.of("check", "--store=noop", "--workload=" + trace, "--rate=10k", "--rate=max");

    assertThat(check.out()).containsPattern("duration +1000s at most");
  }

  @Test
  void aSampleShowsTheRowsSpreadOverTheirSecond() {
    assertThat(Session.of("sample", "--workload", trace, "--count", 3).out())
        .matches("time_s,.*\n0,read,customer-\\d+,64,0\n0.01,read.*\n0.02,read.*\n");
  }

  @Test
  void fitOverwritesNothing() throws IOException {
    Path out = Files.writeString(folder.resolve("mine.yaml"), "mine");

    assertThat(Session.of("fit", trace, "--out", out).err()).contains("already exists");
    assertThat(out).hasContent("mine");
  }

  private static Session check(String workload, String flag) {
    return Session.of("check", "--store", "noop", "--workload", workload, flag);
  }
}
