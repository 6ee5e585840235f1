package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Operation;
import dev.storebench.faults.container.Confinement;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Values;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The mean bytes of keys and values in a trial's writes. Counting each would slow every request.
 *
 * @param leastRecordBytes what no compression takes out of a loaded record
 * @param writtenBytes by operation, for those that write
 */
record Payload(double leastRecordBytes, Map<String, Double> writtenBytes) {
  private static final int MOST_KEYS = 1000;

  static Payload of(DataSet data) {
    long keys = Math.min(MOST_KEYS, data.records());
    Bytes key = new Bytes();
    long sum = 0;
    for (long i = 0; i < keys; i++) {
      data.key((long) ((double) i / keys * data.records()), key);
      sum += key.length();
    }
    Values values = data.workload().values();
    Map<String, Double> written = new TreeMap<>();
    for (Operation operation : data.workload().mix().weights().keySet()) {
      if (operation.writes()) {
        written.put(operation.label(), (double) sum / keys + valueBytes(operation, values));
      }
    }
    return new Payload(valueBytes(Operation.INSERT, values) * (1 - values.compressible()), written);
  }

  TrialEvent.Scale scale(TrialSpec spec, @Nullable Probe probe, @Nullable StaleProbe stale) {
    double requests = 0;
    double bytes = 0;
    if (probe != null) {
      requests += probe.rate();
      bytes += probe.rate() * probe.bytes();
    }
    if (stale != null) {
      requests += stale.requestRate();
      bytes += stale.byteRate();
    }
    return new TrialEvent.Scale(
        Runtime.getRuntime().availableProcessors(),
        Environment.current().memoryBytes(),
        spec.target().settings().memoryBytes()
            * (spec.hosting() == Hosting.CONTAINER ? Confinement.HEADROOM : 1),
        leastRecordBytes,
        writtenBytes,
        requests,
        bytes);
  }

  private static double valueBytes(Operation operation, Values values) {
    double valueBytes = values.fields() * values.size().mean();
    return switch (operation) {
      case INSERT, UPSERT -> valueBytes;
      case UPDATE, READ_MODIFY_WRITE ->
          values.update() == Values.Extent.ALL ? valueBytes : values.size().mean();
      // An item's time and id.
      case APPEND -> valueBytes + 2 * Long.BYTES;
      case INCREMENT -> Long.BYTES;
      case DELETE, READ, SCAN, RANGE, TOTAL -> 0;
    };
  }
}
