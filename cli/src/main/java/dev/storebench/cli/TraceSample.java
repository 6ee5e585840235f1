package dev.storebench.cli;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.trace.Playback;
import dev.storebench.workloads.trace.Row;
import dev.storebench.workloads.trace.Trace;
import java.io.PrintWriter;
import java.math.BigDecimal;

/** A trace's first rows as a replay sends them, at the recorded speed. */
final class TraceSample {
  private static final int ROWS_PER_CHECK = 1024;

  private TraceSample() {}

  /** Keys are spelled so that no cell needs quotes. */
  static void print(Trace trace, long count, PrintWriter out) {
    out.print("time_s,operation,key,size,ttl\n");
    try (Playback rows = new Playback(trace, true, 0)) {
      Row row = new Row();
      for (long index = 0; index < count && rows.hasNext(); index++) {
        if (index % ROWS_PER_CHECK == 0 && out.checkError()) {
          return;
        }
        row = rows.next(row);
        boolean empty = row.operation() == Operation.DELETE || trace.survey().isMiss(row);
        out.print(
            String.join(
                    ",",
                    BigDecimal.valueOf(row.timeNanos(), 9).stripTrailingZeros().toPlainString(),
                    row.operation().label(),
                    row.key().toString(),
                    Integer.toString(empty ? 0 : trace.survey().bytesOf(row)),
                    Integer.toString(row.ttlSeconds()))
                + '\n');
      }
    }
  }
}
