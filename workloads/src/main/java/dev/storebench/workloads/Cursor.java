package dev.storebench.workloads;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.distributions.Weights;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
  private static final int SCAN_PREFIX = 5;

  private final DataSet data;
  private final long seed;
  private final RecordChooser records;
  private final SeriesRequests series;

  private final Operation[] operations;
  private final Weights mix;
  private final Fields[] readChoices;
  private final Fields[] updateChoices;
  private final LongToIntFunction scanLengths;
  private final @Nullable LongToIntFunction scanPrefixes;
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
    SizeDistribution scanPrefix = workload.scanPrefix();
    scanPrefixes = scanPrefix == null ? null : scanPrefix.sampler();
  }

  /** The operation of a request, with no effect on the stream. Any thread may ask. */
  public Operation operationAt(long index) {
    return operations[mix.choose(SplitMix.draw(seed, index))];
  }

  /** Makes a request as if it were due at the start of the measured phase. */
  public void fill(long index, Request into) {
    fill(index, 0, into);
  }

  /**
   * Makes a request. Each index is to be filled at most once, by any cursor and in any order.
   *
   * @param dueNanos from the start of the measured phase; it matters only to a hot set that moves
   */
  public void fill(long index, long dueNanos, Request into) {
    long bits = begin(index, into);
    lastInsert = NO_INSERT;
    switch (into.operation()) {
      case APPEND ->
          series.fillAppend(
              index, dueNanos, SplitMix.draw(bits, KEY), SplitMix.draw(bits, VALUES), into);
      case RANGE -> leastItems = series.fillRange(index, dueNanos, SplitMix.draw(bits, KEY), into);
      case INCREMENT, TOTAL -> {
        data.key(records.loaded(index, dueNanos, SplitMix.draw(bits, KEY)), into.key());
        into.setAmount(1);
      }
      default -> fillRecord(index, dueNanos, bits, into);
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

  /** Sets a request's operation, and gives the bits that the rest follows from. */
  long begin(long index, Request into) {
    long bits = SplitMix.draw(seed, index);
    into.setOperation(operations[mix.choose(bits)]);
    return bits;
  }

  long existing(long index, long dueNanos, long bits) {
    return records.existing(index, dueNanos, SplitMix.draw(bits, KEY));
  }

  private void fillRecord(long index, long dueNanos, long bits, Request into) {
    Operation operation = into.operation();

    long recordNumber =
        switch (operation) {
          case INSERT -> records.fresh();
          case DELETE -> records.toDelete(index, dueNanos, SplitMix.draw(bits, KEY));
          default -> existing(index, dueNanos, bits);
        };
    lastInsert = operation == Operation.INSERT ? recordNumber : NO_INSERT;
    data.name(recordNumber, into);
    fillContent(bits, into);
  }

  /** Completes a request that has its operation and its record's key. */
  void fillContent(long bits, Request into) {
    switch (into.operation()) {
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
        if (scanPrefixes != null) {
          Bytes key = into.key();
          int typed = scanPrefixes.applyAsInt(SplitMix.draw(bits, SCAN_PREFIX));
          key.set(key.array(), 0, Math.min(typed, key.length()));
        }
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
