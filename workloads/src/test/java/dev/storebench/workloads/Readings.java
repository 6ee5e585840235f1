package dev.storebench.workloads;

import dev.storebench.config.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Reads workloads as the --workload flag does. */
final class Readings {
  private Readings() {}

  static Reading ofFlag(String text) {
    YamlReader yaml = new YamlReader(Map.of());
    return new WorkloadReader(yaml).read(yaml.flag("workload", "--workload", text));
  }

  static Reading ofFile(Path file, String content) throws IOException {
    return ofFlag(Files.writeString(file, content).toString());
  }

  static PortableWorkload workload(String text) {
    return (PortableWorkload) ofFlag(text).workload();
  }
}
