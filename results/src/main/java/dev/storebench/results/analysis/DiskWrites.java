package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.raw.TrialEvent;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a store wrote to disk. Linux charges a process for all of a folio of the page cache that it
 * dirties, which may be megabytes, and then writes only the blocks that changed. So the processes'
 * counts are held against the disks' own.
 */
record DiskWrites(@Nullable Double bytesPerS, List<String> notes) {
  private static final Set<String> IN_MEMORY = Set.of("tmpfs", "ramfs");

  /** Others may write elsewhere than to this machine's disks, or count in a way of their own. */
  private static final Set<String> LOCAL = Set.of("ext4", "xfs", "btrfs", "f2fs", "overlay");

  private static final double MOST_BEYOND_THE_DISKS = 1.25;

  /** Also takes counts that it finds wrong out of the readings. */
  static DiskWrites check(Readings readings, Events events) {
    String fileSystem =
        events.last(TrialEvent.SyncCost.class).map(TrialEvent.SyncCost::fileSystem).orElse("");
    if (IN_MEMORY.contains(fileSystem)) {
      readings.store().forEach(node -> node.forget(Rate.READ));
      readings.store().forEach(node -> node.forget(Rate.WRITTEN));
      return new DiskWrites(
          null, List.of("The data folder is in memory, where no reads or writes are counted."));
    }
    Double charged = readings.total(Rate.WRITTEN);
    Double real = readings.boundForDisks();
    if (charged == null
        || real == null
        || real <= 0
        || !LOCAL.contains(fileSystem)
        || charged <= MOST_BEYOND_THE_DISKS * real) {
      return new DiskWrites(charged, List.of());
    }
    readings.store().forEach(node -> node.forget(Rate.WRITTEN));
    return new DiskWrites(
        real,
        List.of(
            "The system charged the store's processes with "
                + Words.number(charged / real)
                + " times the bytes that reached the disks. So bytes written are those of the"
                + " machine's disks, and include other processes' writes."));
  }
}
