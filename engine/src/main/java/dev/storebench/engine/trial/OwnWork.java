package dev.storebench.engine.trial;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Says whether a store in this JVM may be what makes the harness late. A paced harness needs a
 * small part of a core and makes no garbage, so a busy process or a collection is the store's work.
 */
final class OwnWork implements LongPredicate {
  private static final long SAMPLE_NANOS = 50_000_000;
  private static final long STALL_NANOS = 5_000_000;
  private static final long AFTERMATH_NANOS = 200_000_000;

  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private boolean sampled;
  private long askedNanos;
  private long sampleNanos;
  private long cpuNanos;
  private long collections;
  private long busyUntilNanos = Long.MIN_VALUE;

  @Override
  public boolean test(long nowNanos) {
    if (!sampled || nowNanos - sampleNanos >= SAMPLE_NANOS || nowNanos - askedNanos > STALL_NANOS) {
      sample(nowNanos);
    }
    askedNanos = nowNanos;
    return nowNanos < busyUntilNanos;
  }

  private void sample(long nowNanos) {
    long cpuNow = system.getProcessCpuTime();
    long collectionsNow = 0;
    for (int i = 0; i < collectors.size(); i++) {
      collectionsNow += collectors.get(i).getCollectionCount();
    }
    if (sampled
        && (collectionsNow != collections || cpuNow - cpuNanos > (nowNanos - sampleNanos) / 2)) {
      busyUntilNanos = nowNanos + AFTERMATH_NANOS;
    }
    sampled = true;
    sampleNanos = nowNanos;
    cpuNanos = cpuNow;
    collections = collectionsNow;
  }
}
