package dev.storebench.benchmarks.peers;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Watches this JVM from a thread that does nothing else, and whose own bytes do not count. */
final class Window {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final OperatingSystemMXBean system =
      (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  /**
   * Sleeps through the warm-up, and then through the measured time.
   *
   * @param requests how many were made so far
   */
  Sample after(int warmupSeconds, int seconds, LongSupplier requests) throws InterruptedException {
    // A rehearsal, so that no class is loaded at the window's edge.
    over(warmupSeconds, requests);
    return over(seconds, requests);
  }

  Sample over(int seconds, LongSupplier requests) throws InterruptedException {
    Map<Long, Long> bytesBefore = allocated();
    long madeBefore = requests.getAsLong();
    long startNanos = System.nanoTime();
    long cpuBeforeNanos = system.getProcessCpuTime();
    TimeUnit.SECONDS.sleep(seconds);
    long cpuNanos = system.getProcessCpuTime() - cpuBeforeNanos;
    long made = requests.getAsLong() - madeBefore;
    double passed = (System.nanoTime() - startNanos) / 1e9;
    long bytes =
        allocated().entrySet().stream()
            .mapToLong(thread -> thread.getValue() - bytesBefore.getOrDefault(thread.getKey(), 0L))
            .sum();
    return new Sample(
        made / passed, cpuNanos / 1e9 / passed, bytes / passed, Double.NaN, Double.NaN);
  }

  private Map<Long, Long> allocated() {
    Map<Long, Long> bytes = new HashMap<>();
    for (long thread : threads.getAllThreadIds()) {
      long sum = threads.getThreadAllocatedBytes(thread);
      if (sum >= 0 && thread != Thread.currentThread().getId()) {
        bytes.put(thread, sum);
      }
    }
    return bytes;
  }
}
