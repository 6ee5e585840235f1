package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.Optional;

/** Tells when data beyond a store's memory was served from RAM all the same. */
final class PageCache {
  /** Half a page. A request that misses every cache reads at least a whole one. */
  private static final double READ_BYTES_A_MISS = 2048;

  private static final String ADVICE =
      " To measure the disk, give the store \"host: container\", where \"memory\" bounds the page"
          + " cache too, or load more data than the machine has RAM.";

  private PageCache() {}

  /** Only for a store on this machine: a container's limit takes in its page cache. */
  static Optional<Warning> warning(
      Readings readings,
      Hosting hosting,
      Phase phase,
      TrialEvent.Scale scale,
      Footprint footprint) {
    Double dataToMemory = footprint.dataToMemory();
    double readsPerSecond =
        phase.operations().entrySet().stream()
            .filter(operation -> !scale.writtenBytes().containsKey(operation.getKey()))
            .mapToDouble(operation -> operation.getValue().throughput())
            .sum();
    if (hosting == Hosting.CONTAINER
        || hosting == Hosting.URL
        || dataToMemory == null
        || dataToMemory <= 1
        || readsPerSecond == 0) {
      return Optional.empty();
    }
    String size =
        "the data is " + Words.number(dataToMemory) + " times the store's \"memory\", but ";
    Double bytesPerSecond = readings.total(Rate.READ);
    if (bytesPerSecond == null) {
      return raised(
          size + "the system's page cache may have held it: disk reads were not counted.");
    }
    double bytesPerRead = bytesPerSecond / readsPerSecond;
    String took =
        "A read took "
            + Words.bytes((double) Math.round(bytesPerRead))
            + " from the disk on average";
    if (bytesPerRead < READ_BYTES_A_MISS * (1 - 1 / dataToMemory)) {
      return raised(
          size
              + "these are figures for data in RAM. "
              + took
              + ": what the store's own cache lacked came from the system's page cache.");
    }
    // Reading ahead and compaction move many bytes while most reads still find theirs in RAM.
    Long machineBytes = scale.machineBytes();
    if (machineBytes != null && dataToMemory * footprint.givenBytes() < machineBytes) {
      return raised(
          size
              + "it fits this machine's "
              + Words.bytes(machineBytes.doubleValue())
              + " of RAM, so the system's page cache may have served many reads. "
              + took
              + ".");
    }
    return Optional.empty();
  }

  private static Optional<Warning> raised(String finding) {
    return Optional.of(new Warning("page-cache", finding + ADVICE));
  }
}
