package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.SplitMix;

/**
 * The records that a store is loaded with, numbered from 0. Any of them can be made again at any
 * time, by any thread, with no allocation once the request's buffers have grown.
 *
 * <p>Every key starts with "user", so it sorts after the engine's own, which start with "probe".
 */
public final class DataSet {
  private final Workload workload;
  private final long records;
  private final long valueSeed;
  private final Fields allFields;
  private final KeyWriter keys;
  private final ValueWriter values;

  public DataSet(Workload workload, long records, long seed) {
    if (records < 1) {
      throw new IllegalArgumentException("a data set needs at least one record, not " + records);
    }
    this.workload = workload;
    this.records = records;
    valueSeed = SplitMix.draw(seed, 0);
    allFields = workload.layout().all();
    keys = new KeyWriter(workload.keys());
    values = new ValueWriter(workload.values());
  }

  public long records() {
    return records;
  }

  /** The key of a record, loaded or inserted later. */
  public void key(long recordNumber, Bytes into) {
    keys.write(recordNumber, into);
  }

  /** The insert of a whole record. */
  public void fill(long recordNumber, Request into) {
    into.setOperation(Operation.INSERT);
    key(recordNumber, into.key());
    fillValues(SplitMix.draw(valueSeed, recordNumber), into);
  }

  /** The values of a whole record, which follow from the seed alone. Leaves key and operation. */
  public void fillValues(long seed, Request into) {
    values.write(seed, allFields, into);
  }

  Workload workload() {
    return workload;
  }

  ValueWriter values() {
    return values;
  }
}
