package dev.storebench.results.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the harness, a node or a server. All but the memory are counters: only the
 * difference between two readings means something. Null is what could not be read.
 *
 * @param threadMillis the processor time of its busiest thread
 */
public record Meter(
    String name,
    @Nullable Long cpuMillis,
    @Nullable Long threadMillis,
    @Nullable Long memoryBytes,
    @Nullable Long diskReadBytes,
    @Nullable Long diskWrittenBytes,
    @Nullable Long networkInBytes,
    @Nullable Long networkOutBytes)
    implements Serializable {
  public Meter {
    refuseNegative(
        cpuMillis,
        threadMillis,
        memoryBytes,
        diskReadBytes,
        diskWrittenBytes,
        networkInBytes,
        networkOutBytes);
  }

  static void refuseNegative(@Nullable Long... counts) {
    for (Long count : counts) {
      if (count != null && count < 0) {
        throw new IllegalArgumentException("a count cannot be " + count);
      }
    }
  }
}
