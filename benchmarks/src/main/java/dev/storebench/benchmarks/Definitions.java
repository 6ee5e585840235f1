package dev.storebench.benchmarks;

import dev.storebench.config.YamlReader;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.WorkloadReader;
import java.util.Map;

/** Workloads for the benchmarks, read as a user's would be. */
public final class Definitions {
  private Definitions() {}

  /** A built-in name or an inline block. */
  public static PortableWorkload workload(String text) {
    YamlReader yaml = new YamlReader(Map.of());
    return (PortableWorkload)
        new WorkloadReader(yaml).read(yaml.flag("workload", "benchmark", text)).workload();
  }
}
