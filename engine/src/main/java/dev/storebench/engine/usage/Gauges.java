package dev.storebench.engine.usage;

import dev.storebench.results.raw.Sample.Disks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the operating system counts. Null is what it does not tell, or a process that is gone. */
interface Gauges {
  /**
   * One process's counters since its start.
   *
   * @param reapedMillis the processor time of the children that it has waited for
   * @param forked whether it shares pages with the process that it is a copy of
   */
  record Counted(long cpuMillis, long reapedMillis, @Nullable Flow disk, boolean forked) {}

  /** Bytes in and out; for a disk, read and written. */
  record Flow(long in, long out) {}

  static Gauges ofThisMachine() {
    return System.getProperty("os.name").equals("Linux") ? new LinuxGauges() : new PortableGauges();
  }

  /** Whether a child's counters pass to its parent when it ends. */
  boolean inheritsCounts();

  /** Every process of the machine. */
  Collection<Long> pids();

  @Nullable Counted counted(long pid);

  /**
   * Resident memory outside mapped files.
   *
   * @param apportioned whether a page that processes share counts in part for each. That is slow
   */
  @Nullable Long memoryBytes(long pid, boolean apportioned);

  /** The processor time of each thread with such a name, by its id. */
  Map<Long, Long> threadMillis(List<Long> pids, Predicate<String> named);

  @Nullable Disks disks();

  @Nullable Long idleMillis();

  /** The traffic of a network interface, in the namespace that the process is in. */
  @Nullable Flow traffic(long pid, String device);
}
