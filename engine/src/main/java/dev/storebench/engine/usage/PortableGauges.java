package dev.storebench.engine.usage;

import dev.storebench.results.raw.Sample.Disks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor;
import oshi.software.os.OSProcess;

/** What OSHI knows on any system. It tells nothing of threads, nor of a namespace's traffic. */
final class PortableGauges implements Gauges {
  private final SystemInfo system = new SystemInfo();
  private final IdleTime idle = new IdleTime();

  @Override
  public boolean inheritsCounts() {
    return false;
  }

  @Override
  public Collection<Long> pids() {
    return ProcessHandle.allProcesses().map(ProcessHandle::pid).toList();
  }

  @Override
  public @Nullable Counted counted(long pid) {
    OSProcess process = system.getOperatingSystem().getProcess((int) pid);
    return process == null
        ? null
        : new Counted(
            process.getUserTime() + process.getKernelTime(),
            0,
            new Flow(process.getBytesRead(), process.getBytesWritten()),
            false);
  }

  @Override
  public @Nullable Long memoryBytes(long pid, boolean apportioned) {
    OSProcess process = system.getOperatingSystem().getProcess((int) pid);
    return process == null ? null : process.getPrivateResidentMemory();
  }

  @Override
  public Map<Long, Long> threadMillis(List<Long> pids, Predicate<String> named) {
    return Map.of();
  }

  @Override
  public @Nullable Disks disks() {
    return null;
  }

  @Override
  public @Nullable Long idleMillis() {
    CentralProcessor processor = system.getHardware().getProcessor();
    return idle.millis(
        processor.getSystemCpuLoadTicks(), processor.getLogicalProcessorCount(), System.nanoTime());
  }

  @Override
  public @Nullable Flow traffic(long pid, String device) {
    return null;
  }
}
