package dev.storebench.engine.run;

import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.results.raw.TrialEvent;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The folder in which a hosted store keeps its data, and the disk under it. */
final class DataFolder {
  private static final int SYNCS = 50;
  private static final int LEAST_SYNCS = 5;
  private static final long ENOUGH_NANOS = 500_000_000;
  private static final int PAGE_BYTES = 4096;

  private static final long FULL_BYTES = 1L << 20;

  /** A server that fails to make a log file of 100 MB leaves that much free. */
  private static final long SCARCE_BYTES = 128L << 20;

  private static final String ADVICE =
      " Free some space, or name a larger disk in STOREBENCH_DATA.";

  private final Path path;
  private final LongSupplier nanoClock;

  private long leastFreeBytes = Long.MAX_VALUE;

  DataFolder(Path path, LongSupplier nanoClock) {
    this.path = path;
    this.nanoClock = nanoClock;
  }

  /** Refuses data whose incompressible bytes alone are more than the disk has free. */
  void checkRoom(TrialPlan plan) throws IOException {
    double needed =
        (double) plan.workload().loaded(plan.records())
            * plan.store().replication().copies()
            * plan.workload().recordBytes()
            * (1 - plan.workload().compressible());
    long free = look();
    if (needed > free) {
      throw new IOException(
          String.format(
              Locale.ROOT,
              "the data takes at least %,.1f GB, and its disk has %,.1f GB free. Load fewer"
                  + " records, or name a larger disk in STOREBENCH_DATA.",
              needed / (1 << 30),
              (double) free / (1 << 30)));
    }
  }

  /** Looks at the disk, and says so in a sentence if it is full. */
  Optional<String> full() {
    return look() < FULL_BYTES
        ? Optional.of("The disk with the store's data is full." + ADVICE)
        : Optional.empty();
  }

  /** Says so in a sentence if the disk was ever nearly full, but never full. */
  Optional<String> shortage() {
    return leastFreeBytes >= FULL_BYTES && leastFreeBytes < SCARCE_BYTES
        ? Optional.of(
            "The disk with the store's data had only %s MB free, so its errors may be the disk's.%s"
                .formatted(leastFreeBytes >> 20, ADVICE))
        : Optional.empty();
  }

  /** Times what a synced log does for each write: append a page, and wait for the disk. */
  TrialEvent.SyncCost syncCost() throws IOException {
    long[] nanos = new long[SYNCS];
    int count = 0;
    try (FileChannel file =
        FileChannel.open(
            path.resolve("sync-cost"),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      ByteBuffer page = ByteBuffer.allocate(PAGE_BYTES);
      for (long spent = 0; count < SYNCS && (count < LEAST_SYNCS || spent < ENOUGH_NANOS); ) {
        file.write(page.clear());
        long startNanos = nanoClock.getAsLong();
        file.force(false);
        nanos[count] = nanoClock.getAsLong() - startNanos;
        spent += nanos[count++];
      }
    }
    return cost(Arrays.stream(nanos, 0, count).boxed().toList(), Files.getFileStore(path).type());
  }

  static TrialEvent.SyncCost cost(List<Long> nanos, String fileSystem) {
    List<Long> sorted = nanos.stream().sorted().toList();
    int count = sorted.size();
    return new TrialEvent.SyncCost(
        count, sorted.get((count - 1) / 2), sorted.get(count - 1), fileSystem);
  }

  private long look() {
    File folder = path.toFile();
    // A file system that does not tell its size, as some shared folders, gives 0 for both.
    long free = folder.getTotalSpace() == 0 ? Long.MAX_VALUE : folder.getUsableSpace();
    leastFreeBytes = Math.min(leastFreeBytes, free);
    return free;
  }
}
