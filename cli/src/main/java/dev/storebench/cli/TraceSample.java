package dev.storebench.cli;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.trace.Playback;
import dev.storebench.workloads.trace.Row;
import dev.storebench.workloads.trace.Trace;

/** A trace's first rows as a replay sends them, at the recorded speed. */
final class TraceSample {
  private TraceSample() {}

  /** Keys are spelled so that no cell needs quotes. */
  static void print(Trace trace, Sheet sheet) {
    sheet.line("time_s,operation,key,size,ttl");
    try (Playback rows = new Playback(trace, true, 0)) {
      Row row = new Row();
      for (long index = 0; sheet.wants(index) && rows.hasNext(); index++) {
        row = rows.next(row);
        boolean empty = row.operation() == Operation.DELETE || trace.survey().isMiss(row);
        sheet.line(
            String.join(
                ",",
                Sheet.seconds(row.timeNanos()),
                row.operation().label(),
                row.key().toString(),
                Integer.toString(empty ? 0 : trace.survey().bytesOf(row)),
                Integer.toString(row.ttlSeconds())));
      }
    }
  }
}
