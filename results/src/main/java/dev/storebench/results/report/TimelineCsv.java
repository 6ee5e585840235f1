package dev.storebench.results.report;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Counts;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * timeline.csv: one row for each 100 ms of each trial, by due time. Where a spreadsheet could not
 * hold so many, each row sums 1 s, or 10 s, and so on. Rows are streamed.
 */
final class TimelineCsv {
  /** A spreadsheet's rows, less the header. */
  private static final long MOST_ROWS = 1_048_575;

  private static final List<String> COUNTS =
      List.of("scheduled", "ok", "failed", "unknown", "not_sent");

  private TimelineCsv() {}

  static void write(Trials trials, Writer out) throws IOException {
    write(trials.all(), MOST_ROWS, out);
  }

  static void write(List<TrialResult> trials, long mostRows, Writer out) throws IOException {
    int width = 1;
    while (rows(trials, width) > Math.max(mostRows, trials.size())) {
      width *= 10;
    }
    LaneColumns reads = new LaneColumns("read_", width);
    LaneColumns writes = new LaneColumns("write_", width);
    List<String> columns = new ArrayList<>(CsvRow.TRIAL_COLUMNS);
    columns.add("at_s");
    columns.addAll(reads.names);
    columns.addAll(writes.names);
    try (SequenceWriter csv = CsvRow.open(columns, out)) {
      for (TrialResult trial : trials) {
        // Each point overwrites the same cells.
        CsvRow row = CsvRow.of(trial);
        for (Timeline.Point point : trial.timeline().summed(width)) {
          row.text("at_s", CsvRow.number(BigDecimal.valueOf(Math.round(10 * point.atS()), 1)));
          reads.fill(row, point.reads());
          writes.fill(row, point.writes());
          row.writeTo(csv);
        }
      }
    }
  }

  private static long rows(List<TrialResult> trials, int width) {
    return trials.stream().mapToLong(trial -> trial.timeline().summed(width).size()).sum();
  }

  /** The columns of the reads, or of the writes. */
  private static final class LaneColumns {
    private final List<String> names;

    /** The timeline's scale has few values, and rounding one is slow (LongRunBenchmark). */
    private final Map<Double, String> edges = new HashMap<>();

    /** The highest p99 of several slices is not their p99, so it has another name. */
    LaneColumns(String prefix, int width) {
      String p99 = width == 1 ? "p99_ms" : "worst_p99_ms";
      names =
          Stream.concat(COUNTS.stream(), Stream.of(p99, "ok_" + p99))
              .map(name -> prefix + name)
              .toList();
    }

    void fill(CsvRow row, Timeline.Lane lane) {
      Counts counts = lane.requests();
      row.count(names.get(0), counts.scheduled())
          .count(names.get(1), counts.ok())
          .count(names.get(2), counts.failed())
          .count(names.get(3), counts.unknown())
          .count(names.get(4), counts.notSent());
      latency(row, names.get(5), lane.p99Ms(), counts.scheduled());
      latency(row, names.get(6), lane.okP99Ms(), counts.scheduled());
    }

    private void latency(CsvRow row, String column, @Nullable Double millis, long scheduled) {
      if (millis == null) {
        row.latency(column, null, scheduled);
      } else {
        row.text(
            column, edges.computeIfAbsent(millis, edge -> CsvRow.number(Numbers.rounded(edge))));
      }
    }
  }
}
