package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Workload;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Writes a data set's records in batches, on several threads. */
final class Loader {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final long BATCH_BYTES = 1 << 20;
  private static final int MOST_BATCH_RECORDS = 1000;

  private final Store store;
  private final Workload workload;
  private final DataSet data;
  private final int batchRecords;

  Loader(Store store, Workload workload, DataSet data) {
    this.store = store;
    this.workload = workload;
    this.data = data;
    long fitting = BATCH_BYTES / Math.max(1, workload.recordBytes());
    batchRecords = (int) Math.max(1, Math.min(MOST_BATCH_RECORDS, fitting));
  }

  /** Returns false if the run was stopped first. */
  boolean load(Sweep sweep) throws StoreException {
    long batches = (data.records() + batchRecords - 1) / batchRecords;
    return sweep.run(batches, PATIENCE, this::step);
  }

  private Sweep.Step step() {
    List<Request> requests =
        Stream.generate(() -> new Request(workload.layout())).limit(batchRecords).toList();
    return batch -> {
      long first = batch * batchRecords;
      int count = (int) Math.min(batchRecords, data.records() - first);
      for (int i = 0; i < count; i++) {
        data.fill(first + i, requests.get(i));
      }
      store.load(requests.subList(0, count));
      return count;
    };
  }
}
