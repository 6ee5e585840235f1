package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trial used of the machine, in the phase that the SLO judges. A figure is null where it
 * could not be had.
 *
 * @param users the harness, and each node
 * @param cpuPerRequestMs the store's processor time, over all its nodes, for each ok request
 * @param writeAmplification bytes written to disk for each byte of keys and values written
 * @param diskBytes the store's size on disk, over all its nodes
 * @param memoryBytes the store's size in memory, over all its nodes
 * @param bytesPerRecord its size on disk for each record
 * @param dataToMemory the data's size over the memory that the store has for it
 * @param notes sentences on where the figures came from, and what they leave out
 */
public record Resources(
    List<User> users,
    @Nullable Double cpuPerRequestMs,
    @Nullable Double writeAmplification,
    @Nullable Long diskBytes,
    @Nullable Long memoryBytes,
    @Nullable Double bytesPerRecord,
    @Nullable Double dataToMemory,
    Bottleneck bottleneck,
    List<String> notes) {
  /**
   * The harness, a node with all its processes, or a server by its own account.
   *
   * @param usage the mean, and the peak of memory
   * @param points over the whole measured phase; at most 500, for charts
   */
  public record User(String name, Usage usage, @JsonIgnore List<Point> points) {}

  /** The usage from {@code atS} until the next point. */
  public record Point(double atS, Usage usage) {}

  /** Processor time is in cores, so 1 is one core fully used. */
  public record Usage(
      @Nullable Double cpuCores,
      @Nullable Long memoryBytes,
      @Nullable Double diskReadBytesPerS,
      @Nullable Double diskWriteBytesPerS,
      @Nullable Double networkInBytesPerS,
      @Nullable Double networkOutBytesPerS) {}

  /**
   * What most likely held the store back.
   *
   * @param name a few words, such as "disk syncs"; null if none shows
   * @param evidence whole sentences with the figures, also where none shows
   */
  public record Bottleneck(@Nullable String name, String evidence) {}
}
