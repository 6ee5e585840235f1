package dev.storebench.results.report;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.Timeline;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** timeline.csv: one row for each 100 ms of each trial, by due time. Rows are streamed. */
final class TimelineCsv {
  private static final List<String> LANE_COLUMNS =
      List.of("scheduled", "ok", "failed", "unknown", "not_sent", "p99_ms", "ok_p99_ms");

  private TimelineCsv() {}

  static void write(Trials trials, Writer out) throws IOException {
    List<String> columns = new ArrayList<>(CsvRow.TRIAL_COLUMNS);
    columns.add("at_s");
    LANE_COLUMNS.forEach(column -> columns.add("read_" + column));
    LANE_COLUMNS.forEach(column -> columns.add("write_" + column));
    try (SequenceWriter csv = CsvRow.open(columns, out)) {
      for (TrialResult trial : trials.all()) {
        for (Timeline.Point point : trial.timeline().points()) {
          CsvRow row = CsvRow.of(trial).exact("at_s", point.atS());
          lane(row, "read_", point.reads());
          lane(row, "write_", point.writes());
          row.writeTo(csv);
        }
      }
    }
  }

  private static void lane(CsvRow row, String prefix, Timeline.Lane lane) {
    Requests requests = Requests.of(lane.requests());
    row.requests(prefix, requests)
        .latency(prefix + "p99_ms", lane.p99Ms(), requests.scheduled())
        .latency(prefix + "ok_p99_ms", lane.okP99Ms(), requests.scheduled());
  }
}
