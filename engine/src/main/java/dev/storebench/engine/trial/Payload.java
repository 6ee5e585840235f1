package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Operation;
import dev.storebench.faults.container.Confinement;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Values;
import dev.storebench.workloads.Workload;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The mean bytes of keys and values in a trial's writes. Counting each would slow every request.
 */
final class Payload {
  private static final int MOST_KEYS = 1000;

  private final TrialSpec spec;
  private final Workload workload;
  private final double keyBytes;
  private final double valueBytes;

  Payload(TrialSpec spec) {
    this.spec = spec;
    workload = spec.workload();
    valueBytes = workload.values().fields() * workload.values().size().mean();
    DataSet data = new DataSet(workload, spec.records(), spec.seed());
    long keys = Math.min(MOST_KEYS, spec.records());
    Bytes key = new Bytes();
    long sum = 0;
    for (long i = 0; i < keys; i++) {
      data.key((long) ((double) i / keys * spec.records()), key);
      sum += key.length();
    }
    keyBytes = (double) sum / keys;
  }

  TrialEvent.Scale scale(@Nullable Probe probe, @Nullable StaleProbe stale) {
    Map<String, Double> written = new TreeMap<>();
    for (Operation operation : workload.mix().weights().keySet()) {
      if (operation.writes()) {
        written.put(operation.label(), keyBytes + valueBytesOf(operation));
      }
    }
    double requests = 0;
    double bytes = 0;
    if (probe != null) {
      requests += probe.rate();
      bytes += probe.rate() * (probe.keyBytes() + valueBytes);
    }
    if (stale != null) {
      requests += stale.requestRate();
      bytes += stale.byteRate();
    }
    return new TrialEvent.Scale(
        Runtime.getRuntime().availableProcessors(),
        spec.target().settings().memoryBytes()
            * (spec.hosting() == Hosting.CONTAINER ? Confinement.HEADROOM : 1),
        valueBytes * (1 - workload.values().compressible()),
        written,
        requests,
        bytes);
  }

  private double valueBytesOf(Operation operation) {
    Values values = workload.values();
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
