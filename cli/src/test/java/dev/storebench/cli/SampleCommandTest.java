package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SampleCommandTest {
  @Test
  void eachRowDescribesItsRequest() {
    String workload =
        "{value: {fields: 4, size: 25}, mix: {read: 1, update: 1, upsert: 1, delete: 1}}";

    List<String> lines =
        Session.of("sample", "--workload", workload, "--count", "1k").out().lines().toList();

    assertThat(lines).hasSize(1001).first().asString().startsWith("operation,key,");
    assertThat(lines.stream().skip(1).map(line -> line.replaceFirst("user\\d+", "KEY")).distinct())
        .containsExactlyInAnyOrder(
            "read,KEY,4,0,0,0,,",
            "update,KEY,0,1,25,0,,",
            "upsert,KEY,0,4,100,0,,",
            "delete,KEY,0,0,0,0,,");
  }

  @Test
  void aHotSetThatMovesShowsWithTheDueTimes() {
    String workload =
        "{keys: {distribution: zipf, exponent: 1000, order: ordered, moves-every: 1s, moves-by: 10%}, mix: {read: 1}}";

    String out =
        Session.of("sample", "--workload", workload, "--records=100", "--rate=2", "--count=4")
            .out();

    assertThat(out.lines().map(line -> line.replaceAll("^\\w+,(\\w+),.*,", "$1 ")))
        .containsExactly("key due_s", "user0 0", "user0 0.5", "user90 1", "user90 1.5");
  }

  @Test
  void theSeedFixesTheRequests() {
    assertThat(Session.of("sample", "--seed", 5))
        .isEqualTo(Session.of("sample", "--seed", 5))
        .isNotEqualTo(Session.of("sample", "--seed", 6));
  }

  @Test
  void fiveBillionRecordsAreAllWithinReach() {
    String workload = "{keys: {distribution: uniform, order: ordered}, mix: {read: 1}}";

    String out = Session.of("sample", "--workload", workload, "--records=5b", "--count=1k").out();

    assertThat(out.lines().skip(1).map(line -> Long.valueOf(line.replaceAll(".*user|,.*", ""))))
        .hasSize(1000)
        .allMatch(record -> record >= 0 && record < 5_000_000_000L)
        .anyMatch(record -> record > 1L << 32);
  }

  @Test
  void aClosedPipeEndsItQuietly() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    StringWriter err = new StringWriter();
    Shell shell = new Shell(new PrintWriter(closed), new PrintWriter(err), Map.of(), 0);

    assertThat(Main.execute(shell, "sample", "--count", "1000b")).isZero();
    assertThat(err.toString()).isEmpty();
  }
}
