package dev.storebench.results.report;

import dev.storebench.results.model.Resources;
import org.jspecify.annotations.Nullable;

/** One of the things that a node or the harness uses, as tables and charts name it. */
enum Measure {
  CPU_CORES("CPU", "cores"),
  MEMORY_BYTES("Memory", "B"),
  DISK_READ_BYTES_PER_S("Disk read", "B/s"),
  DISK_WRITE_BYTES_PER_S("Disk write", "B/s"),
  NETWORK_IN_BYTES_PER_S("Network in", "B/s"),
  NETWORK_OUT_BYTES_PER_S("Network out", "B/s");

  private final String heading;
  private final String unit;

  Measure(String heading, String unit) {
    this.heading = heading;
    this.unit = unit;
  }

  String heading() {
    return heading;
  }

  String unit() {
    return unit;
  }

  @Nullable Number of(Resources.Usage usage) {
    return switch (this) {
      case CPU_CORES -> usage.cpuCores();
      case MEMORY_BYTES -> usage.memoryBytes();
      case DISK_READ_BYTES_PER_S -> usage.diskReadBytesPerS();
      case DISK_WRITE_BYTES_PER_S -> usage.diskWriteBytesPerS();
      case NETWORK_IN_BYTES_PER_S -> usage.networkInBytesPerS();
      case NETWORK_OUT_BYTES_PER_S -> usage.networkOutBytesPerS();
    };
  }

  String worded(double value) {
    return this == CPU_CORES
        ? Numbers.measured(value) + " " + unit
        : Numbers.bytes(value) + unit.substring(1);
  }
}
