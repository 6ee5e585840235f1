package dev.storebench.engine.load;

import dev.storebench.config.YamlReader;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.WorkloadReader;
import java.util.Map;

/** Workloads for tests. */
public final class Workloads {
  private Workloads() {}

  /** A built-in name, or an inline block. */
  public static PortableWorkload of(String text) {
    YamlReader yaml = new YamlReader(Map.of());
    return (PortableWorkload)
        new WorkloadReader(yaml).read(yaml.flag("workload", "--workload", text)).workload();
  }
}
