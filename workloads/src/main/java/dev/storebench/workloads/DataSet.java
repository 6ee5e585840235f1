package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The records and items that a store is loaded with, each numbered from 0. Any of them can be made
 * again at any time, by any thread, with no allocation once the request's buffers have grown.
 *
 * <p>No key is one of the engine's own, which start with "probe". All but words sort after them.
 */
public final class DataSet {
  private final PortableWorkload workload;
  private final long records;
  private final long valueSeed;
  private final Fields allFields;
  private final KeyWriter keys;
  private final ValueWriter values;
  private final LongToIntFunction ttlSeconds;

  public DataSet(PortableWorkload workload, long records, long seed) {
    if (records < 1) {
      throw new IllegalArgumentException("a data set needs at least one record, not " + records);
    }
    this.workload = workload;
    this.records = records;
    valueSeed = SplitMix.draw(seed, 0);
    allFields = workload.layout().all();
    keys = new KeyWriter(workload.keys());
    values = new ValueWriter(workload.values());
    ttlSeconds = workload.ttl().byRecord();
  }

  public long records() {
    return records;
  }

  /** The records to load: none for a mix without requests on them. */
  public long loadedRecords() {
    return workload.mix().has(Operation.Family.RECORDS) ? records : 0;
  }

  /** The items of series to load. Counters need no loading. */
  public long loadedItems() {
    return workload.mix().has(Operation.Family.SERIES) ? records : 0;
  }

  /** The records and items to load. */
  public long size() {
    return loadedRecords() + loadedItems();
  }

  /** The key of a record, loaded or inserted later. */
  public void key(long recordNumber, Bytes into) {
    keys.write(recordNumber, into);
  }

  /** The insert of a whole record. */
  public void fill(long recordNumber, Request into) {
    into.setOperation(Operation.INSERT);
    name(recordNumber, into);
    fillValues(SplitMix.draw(valueSeed, recordNumber), into);
  }

  /** The append of a loaded item. They are dealt to the series in turn, one a second to each. */
  public void fillItem(long itemNumber, Request into) {
    into.setOperation(Operation.APPEND);
    placeItem(itemNumber, into);
    into.setItemId(itemNumber);
    values.writeItem(SplitMix.draw(valueSeed, ~itemNumber), into.item());
  }

  /** The range that holds one loaded item and no other. */
  public void fillItemRange(long itemNumber, Request into) {
    into.setOperation(Operation.RANGE);
    placeItem(itemNumber, into);
    into.setUntilMillis(into.timeMillis() + 1);
    into.setLimit(1);
  }

  /** Text that two data sets share exactly if they load the same. Stored names rest on it. */
  public String definition() {
    Values shape = workload.values();
    Keys names = workload.keys();
    String form =
        names.form() == Keys.Form.NUMBERS && names.size() == 0
            ? ""
            : " " + names.form() + " " + names.size();
    return Stream.of(
            loadedRecords(),
            loadedItems(),
            loadedItems() == 0 ? 0 : workload.series().count(),
            valueSeed,
            names.order(),
            names.padding() + form,
            shape.fields(),
            shape.fieldPrefix(),
            shape.size().toTree(),
            shape.compressible(),
            workload.ttl().definition())
        .map(String::valueOf)
        .collect(Collectors.joining(" "));
  }

  /** The values of a whole record, which follow from the seed alone. Leaves key and operation. */
  public void fillValues(long seed, Request into) {
    values.write(seed, allFields, into);
  }

  public PortableWorkload workload() {
    return workload;
  }

  /** Sets a record's key and its time to live. */
  void name(long recordNumber, Request into) {
    key(recordNumber, into.key());
    into.setTtlSeconds(ttlSeconds.applyAsInt(recordNumber));
  }

  ValueWriter values() {
    return values;
  }

  private void placeItem(long itemNumber, Request into) {
    key(itemNumber % workload.series().count(), into.key());
    into.setTimeMillis(Series.millisOf(itemNumber / workload.series().count()));
  }
}
