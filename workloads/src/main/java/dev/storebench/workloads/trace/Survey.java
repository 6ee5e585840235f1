package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.distributions.SplitMix;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What reading a whole trace showed.
 *
 * @param checksum of the rows as they are understood, however the file spells them
 * @param zeroIsMiss whether a read of size 0 found nothing. It did where other reads have sizes
 * @param meanBytes of the values that rows state; those that state none get it
 * @param writtenBytes the mean of key and value together, for each operation that writes
 */
public record Survey(
    long rows,
    long checksum,
    Map<Operation, Long> operations,
    boolean zeroIsMiss,
    boolean expires,
    int meanBytes,
    Map<Operation, Double> writtenBytes,
    Timing timing,
    Stock stock)
    implements Serializable {

  /**
   * When the rows come.
   *
   * @param tickNanos the resolution of their times
   * @param lengthNanos up to the end of the last row's tick
   * @param peakRate rows a second in the busiest second, or tick if that is longer
   * @param crowds how many rows have a time, where they are too many to count by reading ahead
   */
  public record Timing(long tickNanos, long lengthNanos, double peakRate, Map<Long, Long> crowds)
      implements Serializable {}

  /**
   * Where the records come from.
   *
   * @param made the records that the trace itself writes first
   * @param mayMiss whether any row asks for a record that is not loaded
   * @param passEnds for each pass that the keys need, the {@link KeyTable#end} of its table
   */
  public record Stock(
      long loaded, long loadedBytes, long made, boolean mayMiss, List<Integer> passEnds)
      implements Serializable {}

  /** The mean, in rows a second. */
  public double rate() {
    return rows * 1e9 / timing.lengthNanos();
  }

  /** The bytes of the value that a row writes, or that is loaded for it. */
  public int bytesOf(Row row) {
    return isSized(row) ? row.size : meanBytes;
  }

  /** Whether a row is a read that found nothing. */
  public boolean isMiss(Row row) {
    return zeroIsMiss && row.readsNoBytes();
  }

  /** Whether a row tells the size of a value. */
  public static boolean isSized(Row row) {
    return row.writesValue() ? row.size >= 0 : row.operation == Operation.READ && row.size > 0;
  }

  static long checksum(long before, Row row, long keyHash) {
    long facts = ((long) row.size << 32) + row.ttlSeconds * 31L + label(row.operation);
    return SplitMix.draw(SplitMix.draw(before + keyHash, row.timeNanos), facts);
  }

  /** Unlike an ordinal, it stays as it is when operations are added. */
  private static long label(Operation operation) {
    return operation.name().hashCode();
  }
}
