package dev.storebench.engine.usage;

import dev.storebench.engine.usage.Gauges.Counted;
import dev.storebench.engine.usage.Gauges.Flow;
import dev.storebench.results.raw.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Adds up a node's processes, as they come and go and across its restarts. No sum ever falls. */
final class Family {
  /** Apportioning walks every page, so it is done seldom, and takes at most 0.2% of a core. */
  private static final long LEAST_APPORTION_GAP_NANOS = 5_000_000_000L;

  private static final int APPORTION_GAP_TO_COST = 500;

  private record Sum(long cpuMillis, long readBytes, long writtenBytes) {
    static final Sum NONE = new Sum(0, 0, 0);

    Sum plus(Counted process) {
      Flow disk = process.disk() == null ? new Flow(0, 0) : process.disk();
      return new Sum(
          cpuMillis + process.cpuMillis() + process.reapedMillis(),
          readBytes + disk.in(),
          writtenBytes + disk.out());
    }

    Sum atLeast(Sum other) {
      return new Sum(
          Math.max(cpuMillis, other.cpuMillis),
          Math.max(readBytes, other.readBytes),
          Math.max(writtenBytes, other.writtenBytes));
    }
  }

  private final String name;
  private final Gauges gauges;
  private final LongSupplier nanoClock;
  private Map<Long, Counted> living = Map.of();
  private Sum departed = Sum.NONE;
  private Sum total = Sum.NONE;
  private long root = -1;
  private long apportionNanos;
  private @Nullable Long memoryBytes;

  Family(String name, Gauges gauges, LongSupplier nanoClock) {
    this.name = name;
    this.gauges = gauges;
    this.nanoClock = nanoClock;
  }

  /**
   * Reads the processes.
   *
   * @param pids the first is the ancestor of all; none while the node is down. A parent must come
   *     before its children, or a child that ends between the two would be counted in both
   */
  Meter read(List<Long> pids, @Nullable Long threadMillis, @Nullable Flow network) {
    long first = pids.isEmpty() ? -1 : pids.get(0);
    if (first != root) {
      root = first;
      departed = total;
      living = Map.of();
      apportionNanos = nanoClock.getAsLong();
    }
    Map<Long, Counted> now = new HashMap<>();
    for (long pid : pids) {
      Counted counted = gauges.counted(pid);
      if (counted != null) {
        now.put(pid, counted);
      }
    }
    if (!gauges.inheritsCounts()) {
      living.forEach(
          (pid, last) -> departed = now.containsKey(pid) ? departed : departed.plus(last));
    }
    living = now;
    Sum sum = departed;
    for (Counted counted : now.values()) {
      sum = sum.plus(counted);
    }
    total = total.atLeast(sum);
    readMemory();
    boolean disk = now.values().stream().allMatch(counted -> counted.disk() != null);
    return new Meter(
        name,
        total.cpuMillis(),
        threadMillis,
        memoryBytes,
        disk ? total.readBytes() : null,
        disk ? total.writtenBytes() : null,
        network == null ? null : network.in(),
        network == null ? null : network.out());
  }

  private void readMemory() {
    boolean sharing = living.values().stream().anyMatch(Counted::forked);
    long startNanos = nanoClock.getAsLong();
    if (sharing && startNanos - apportionNanos < 0) {
      return;
    }
    Long sum = 0L;
    for (long pid : living.keySet()) {
      Long bytes = gauges.memoryBytes(pid, sharing);
      // Any other may have ended since it was listed.
      if (bytes == null && pid == root) {
        sum = null;
        break;
      }
      sum += bytes == null ? 0 : bytes;
    }
    memoryBytes = sum;
    if (sharing) {
      long costNanos = nanoClock.getAsLong() - startNanos;
      apportionNanos =
          startNanos + Math.max(LEAST_APPORTION_GAP_NANOS, APPORTION_GAP_TO_COST * costNanos);
    }
  }
}
