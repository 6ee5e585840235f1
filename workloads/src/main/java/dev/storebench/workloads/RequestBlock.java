package dev.storebench.workloads;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.util.Arrays;
import java.util.Set;

/**
 * Successive requests that one worker makes together, each the same as a {@link Cursor} would make
 * it. Going over all of them step by step lets the processor overlap their long chains of
 * multiplications; see BlockBenchmark.
 */
public final class RequestBlock {
  /** A power of two, and few enough to stay in the nearest cache. */
  public static final int SIZE = 32;

  /** They neither change which records there are, nor depend on the time. */
  private static final Set<Operation> OPERATIONS =
      Set.of(
          Operation.READ,
          Operation.SCAN,
          Operation.UPDATE,
          Operation.UPSERT,
          Operation.READ_MODIFY_WRITE);

  /** What the blocks of all workers may hold. */
  private static final long MOST_BYTES = 16 << 20;

  /** The objects around a key or a value. */
  private static final int WRAPPING_BYTES = 64;

  private final Cursor cursor;
  private final Request[] requests = new Request[SIZE];
  private final long[] bits = new long[SIZE];
  private final long[] recordNumbers = new long[SIZE];
  private final DataSet data;

  RequestBlock(DataSet data, Cursor cursor) {
    this.data = data;
    this.cursor = cursor;
    Layout layout = data.workload().layout();
    Arrays.setAll(requests, place -> new Request(layout));
  }

  /** Whether the requests follow from their numbers alone, and so many blocks of them are small. */
  static boolean suits(PortableWorkload workload, int workers) {
    Values values = workload.values();
    long requestBytes =
        (values.fields() + 2L) * (values.size().max() + WRAPPING_BYTES) + workload.keys().size();
    return OPERATIONS.containsAll(workload.mix().weights().keySet())
        && workload.keys().movement() == null
        && requestBytes <= MOST_BYTES / SIZE / workers;
  }

  /** Makes the requests from this index on, in place of those that it held. */
  public void make(long first) {
    for (int place = 0; place < SIZE; place++) {
      bits[place] = cursor.begin(first + place, requests[place]);
    }
    for (int place = 0; place < SIZE; place++) {
      recordNumbers[place] = cursor.existing(first + place, 0, bits[place]);
    }
    for (int place = 0; place < SIZE; place++) {
      data.name(recordNumbers[place], requests[place]);
    }
    for (int place = 0; place < SIZE; place++) {
      cursor.fillContent(bits[place], requests[place]);
    }
  }

  public Request request(int place) {
    return requests[place];
  }
}
