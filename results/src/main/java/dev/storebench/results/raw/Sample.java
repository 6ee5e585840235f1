package dev.storebench.results.raw;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the operating system had counted at one moment. One before time 0 counts in no figure.
 *
 * @param idleMillis the idle time of all the machine's cores together
 * @param loopbackBytes all that crossed the machine's loopback; null unless the nodes are on it
 * @param disks the machine's; null unless storebench hosts the store
 * @param pacingMillis where the store is in the load's JVM, the processor time of the threads there
 *     that never call it
 * @param nodes the nodes and services that storebench started, or the JVM of an embedded store
 */
public record Sample(
    long atNanos,
    @Nullable Long idleMillis,
    @Nullable Long loopbackBytes,
    @Nullable Disks disks,
    @Nullable Long pacingMillis,
    Meter harness,
    List<Meter> nodes) {
  public Sample {
    Meter.refuseNegative(idleMillis, loopbackBytes, pacingMillis);
    nodes = List.copyOf(nodes);
  }

  /**
   * What all disks have read and written, for whichever process.
   *
   * @param dirtyBytes what is in the page cache and yet to be written
   */
  public record Disks(long readBytes, long writtenBytes, long dirtyBytes) {
    public Disks {
      Meter.refuseNegative(readBytes, writtenBytes, dirtyBytes);
    }
  }
}
