package dev.storebench.cli;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestStream;
import java.time.Instant;

/** The first trial's requests of a portable workload. */
final class PortableSample {
  private PortableSample() {}

  /** The rate matters only to a hot set that moves. */
  static void print(
      PortableWorkload workload, long records, long seed, double perSecond, Sheet sheet) {
    Cursor cursor = new RequestStream(new DataSet(workload, records, seed), seed, 1).cursor();
    Request request = new Request(workload.layout());
    boolean moves = workload.keys().movement() != null;
    sheet.line(
        "operation,key,fields_read,fields_written,bytes_written,scan_length,time,until"
            + (moves ? ",due_s" : ""));
    for (long index = 0; sheet.wants(index); index++) {
      long dueNanos = Math.round(index * 1e9 / perSecond);
      cursor.fill(index, dueNanos, request);
      cursor.acknowledged();
      sheet.line(row(request) + (moves ? "," + Sheet.seconds(dueNanos) : ""));
    }
  }

  /** Keys are letters and digits, so no cell needs quotes. */
  private static String row(Request request) {
    Operation operation = request.operation();
    boolean record = operation.family() == Operation.Family.RECORDS;
    boolean reads = record && (!operation.writes() || operation == Operation.READ_MODIFY_WRITE);
    Fields written =
        record && operation.writes() && operation != Operation.DELETE
            ? request.writtenFields()
            : new Fields(0, 0);
    long bytes = operation == Operation.APPEND ? request.item().length() : 0;
    for (int field = written.from(); field < written.to(); field++) {
      bytes += request.value(field).length();
    }
    return operation.label()
        + ','
        + request.key()
        + ','
        + (reads ? request.readFields().count() : 0)
        + ','
        + written.count()
        + ','
        + bytes
        + ','
        + (operation == Operation.SCAN || operation == Operation.RANGE ? request.limit() : 0)
        + ','
        + (operation.family() == Operation.Family.SERIES
            ? Instant.ofEpochMilli(request.timeMillis())
            : "")
        + ','
        + (operation == Operation.RANGE ? Instant.ofEpochMilli(request.untilMillis()) : "");
  }
}
