package dev.storebench.results.folder;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/** The machine that made the load. It names no user and no host, so a report can be shared. */
public record Environment(String os, String arch, int cores, long memoryBytes, String java) {

  /** This machine, within the limits of its container if it is in one. */
  public static Environment current() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return new Environment(
        system.getName() + " " + system.getVersion(),
        system.getArch(),
        system.getAvailableProcessors(),
        system.getTotalMemorySize(),
        System.getProperty("java.vm.name") + " " + Runtime.version());
  }
}
