package dev.storebench.results.report;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Counts;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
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
    // The highest p99 of several slices is not their p99, so it has another name.
    String p99 = width == 1 ? "p99_ms" : "worst_p99_ms";
    List<String> columns = new ArrayList<>(CsvRow.TRIAL_COLUMNS);
    columns.add("at_s");
    for (String lane : List.of("read_", "write_")) {
      Stream.concat(COUNTS.stream(), Stream.of(p99, "ok_" + p99))
          .forEach(name -> columns.add(lane + name));
    }
    StringWriter header = new StringWriter();
    CsvRow.open(columns, header).close();
    out.write(header.toString());
    for (TrialResult trial : trials) {
      writeRows(trial, width, out);
    }
  }

  private static long rows(List<TrialResult> trials, int width) {
    return trials.stream().mapToLong(trial -> trial.timeline().summed(width).size()).sum();
  }

  /** LongRunBenchmark: only the trial's names need quoting, so the library writes just those. */
  private static void writeRows(TrialResult trial, int width, Writer out) throws IOException {
    StringWriter names = new StringWriter();
    try (SequenceWriter csv = CsvRow.open(CsvRow.TRIAL_COLUMNS, names)) {
      CsvRow.of(trial).writeTo(csv);
    }
    String start = names.toString().split("\n", 2)[1].stripTrailing() + ",";
    Map<Double, String> edges = new HashMap<>();
    StringBuilder row = new StringBuilder();
    for (Timeline.Point point : trial.timeline().summed(width)) {
      row.setLength(0);
      CsvRow.appendTenths(row.append(start), Math.round(10 * point.atS()));
      append(row, point.reads(), edges);
      append(row, point.writes(), edges);
      out.append(row.append('\n'));
    }
  }

  private static void append(StringBuilder row, Timeline.Lane lane, Map<Double, String> edges) {
    Counts due = lane.requests();
    row.append(',').append(due.scheduled()).append(',').append(due.ok());
    row.append(',').append(due.failed()).append(',').append(due.unknown());
    row.append(',').append(due.notSent());
    row.append(',').append(latency(lane.p99Ms(), due, edges));
    row.append(',').append(latency(lane.okP99Ms(), due, edges));
  }

  /** The timeline's scale has few values, so each is rounded once. */
  private static String latency(@Nullable Double millis, Counts due, Map<Double, String> edges) {
    if (millis == null) {
      return due.scheduled() > 0 ? '"' + Words.NOT_MET + '"' : "";
    }
    return edges.computeIfAbsent(millis, edge -> CsvRow.number(Numbers.rounded(edge)));
  }
}
