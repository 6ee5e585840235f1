package dev.storebench.engine.usage;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import oshi.hardware.CentralProcessor.TickType;

/**
 * Counts the cores' idle time from their share of idle ticks. A tick's length cannot be relied on:
 * OSHI gives milliseconds on Linux, but the kernel's own ticks on macOS.
 */
final class IdleTime {
  private long lastIdle;
  private long lastAll;
  private long lastNanos;
  private double millis;

  /** Since the first call. Null if the ticks have not moved on, as when OSHI has cached them. */
  @Nullable Long millis(long[] ticks, int cores, long nowNanos) {
    long idle = ticks[TickType.IDLE.getIndex()] + ticks[TickType.IOWAIT.getIndex()];
    long all = LongStream.of(ticks).sum();
    if (all == 0 || all == lastAll) {
      return null;
    }
    if (lastAll > 0 && all > lastAll && idle >= lastIdle) {
      millis += (nowNanos - lastNanos) / 1e6 * cores * (idle - lastIdle) / (all - lastAll);
    }
    lastIdle = idle;
    lastAll = all;
    lastNanos = nowNanos;
    return Math.round(millis);
  }
}
