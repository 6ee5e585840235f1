package dev.storebench.workloads;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.Weights;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;

/**
 * One worker's access to a {@link RequestStream}. It takes no lock, and allocates nothing once the
 * request's buffers have grown.
 */
public final class Cursor {
  private static final long NO_INSERT = -1;

  // Each choice within a request has a draw of its own, so that none sways another.
  private static final int KEY = 0;
  private static final int READ_FIELD = 1;
  private static final int WRITTEN_FIELD = 2;
  private static final int VALUES = 3;
  private static final int SCAN_LENGTH = 4;

  private final DataSet data;
  private final long seed;
  private final RecordChooser records;
  private final SeriesRequests series;

  private final Operation[] operations;
  private final Weights mix;
  private final Fields[] readChoices;
  private final Fields[] updateChoices;
  private final LongToIntFunction scanLengths;
  private long lastInsert = NO_INSERT;
  private int leastItems;

  Cursor(DataSet data, long seed, RecordChooser records, SeriesRequests series) {
    this.series = series;
    PortableWorkload workload = data.workload();
    this.data = data;

    this.seed = seed;
    this.records = records;
    operations = workload.mix().weights().keySet().toArray(Operation[]::new);
    mix = new Weights(workload.mix().weights().values().stream().mapToDouble(w -> w).toArray());
    readChoices = choices(workload.values().read(), workload.values().fields());
    updateChoices = choices(workload.values().update(), workload.values().fields());
    scanLengths = workload.scanLength().sampler();
  }

  /** The operation of a request, with no effect on the stream. Any thread may ask. */
  public Operation operationAt(long index) {
    return operations[mix.choose(SplitMix.draw(seed, index))];
  }

  /** Makes a request. Each index is to be filled at most once, by any cursor and in any order. */
  public void fill(long index, Request into) {
    long bits = SplitMix.draw(seed, index);
    Operation operation = operations[mix.choose(bits)];
    into.setOperation(operation);
    lastInsert = NO_INSERT;
    switch (operation) {
      case APPEND ->
          series.fillAppend(index, SplitMix.draw(bits, KEY), SplitMix.draw(bits, VALUES), into);
      case RANGE -> leastItems = series.fillRange(index, SplitMix.draw(bits, KEY), into);
      case INCREMENT, TOTAL -> {
        data.key(records.loaded(index, SplitMix.draw(bits, KEY)), into.key());
        into.setAmount(1);
      }
      default -> fillRecord(index, bits, into);
    }
  }

  /** How many items a right answer to the range filled last has at least: the loaded ones. */
  public int leastItems() {
    return leastItems;
  }

  /** Tells that the store acknowledged the request that this cursor filled last. */
  public void acknowledged() {
    if (lastInsert != NO_INSERT) {
      records.inserted(lastInsert);
    }
  }

  private void fillRecord(long index, long bits, Request into) {
    Operation operation = into.operation();

    long recordNumber =
        switch (operation) {
          case INSERT -> records.fresh();
          case DELETE -> records.toDelete(index, SplitMix.draw(bits, KEY));
          default -> records.existing(index, SplitMix.draw(bits, KEY));
        };
    lastInsert = operation == Operation.INSERT ? recordNumber : NO_INSERT;
    data.name(recordNumber, into);
    switch (operation) {
      case READ -> fillRead(bits, into);
      case UPDATE -> fillUpdate(bits, into);
      case INSERT, UPSERT -> data.fillValues(SplitMix.draw(bits, VALUES), into);
      case READ_MODIFY_WRITE -> {
        fillRead(bits, into);
        fillUpdate(bits, into);
      }
      case SCAN -> {
        fillRead(bits, into);
        into.setLimit(scanLengths.applyAsInt(SplitMix.draw(bits, SCAN_LENGTH)));
      }
      default -> {}
    }
  }

  private void fillRead(long bits, Request into) {
    into.setReadFields(choose(readChoices, SplitMix.draw(bits, READ_FIELD)));
  }

  private void fillUpdate(long bits, Request into) {
    Fields fields = choose(updateChoices, SplitMix.draw(bits, WRITTEN_FIELD));
    data.values().write(SplitMix.draw(bits, VALUES), fields, into);
  }

  private static Fields choose(Fields[] choices, long bits) {
    return choices[(int) SplitMix.below(bits, choices.length)];
  }

  private static Fields[] choices(Values.Extent extent, int fields) {
    return extent == Values.Extent.ALL
        ? new Fields[] {new Fields(0, fields)}
        : IntStream.range(0, fields).mapToObj(i -> new Fields(i, i + 1)).toArray(Fields[]::new);
  }
}
