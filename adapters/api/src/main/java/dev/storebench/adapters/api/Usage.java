package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.Map;

/**
 * What one node says of its size and its work. It goes into the report, so it holds no secret.
 *
 * @param node host and port, or the name that the {@link Recipe} gave it. An embedded store's type
 * @param figures those that it gave; none if it did not answer
 * @param wholeServer whether its sizes include data outside {@link Target#namespace()}
 * @param note whole sentences on what the figures count, and on why any is absent
 */
public record Usage(String node, Map<Figure, Long> figures, boolean wholeServer, String note)
    implements Serializable {
  public Usage {
    figures = Map.copyOf(figures);
  }

  /** Sizes as they are now, and then counters of the whole server, which grow until it restarts. */
  public enum Figure {
    /** The files of the data and its indexes. */
    DISK_BYTES,
    /** What it holds in memory, by its own count. */
    MEMORY_BYTES,
    /** What all the data would take in memory, where that is not about its size on disk. */
    DATA_BYTES,
    /** The most memory that it may keep data in. */
    MEMORY_LIMIT_BYTES,
    CPU_MILLIS,
    /** Only where one thread runs all requests: that thread's part of the processor time. */
    REQUEST_THREAD_MILLIS,
    DISK_READ_BYTES,
    DISK_WRITTEN_BYTES,
    NETWORK_IN_BYTES,
    NETWORK_OUT_BYTES
  }
}
