package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads what stands under a suite's {@code workload} key. */
public final class WorkloadReader {
  private static final String BUILT_IN = "built-in.yaml";

  private final YamlReader yaml;

  public WorkloadReader(YamlReader yaml) {
    this.yaml = yaml;
  }

  /** The workloads that are known by name. */
  public static List<Workload> builtIn() {
    try (InputStream in =
        Objects.requireNonNull(WorkloadReader.class.getResourceAsStream(BUILT_IN))) {
      return new YamlReader(Map.of())
              .read(
                  "workload", Place.of(BUILT_IN), new InputStreamReader(in, StandardCharsets.UTF_8))
              .items()
              .stream()
              .map(block -> YamlWorkload.read(block, BUILT_IN).workload())
              .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a built-in name, the path of a YAML or YCSB file, or an inline block. */
  public Reading read(Value value) {
    if (value.isBlock()) {
      return YamlWorkload.read(value, "custom");
    }
    List<Workload> builtIn = builtIn();
    List<String> names = builtIn.stream().map(Workload::name).toList();
    int index = names.indexOf(Names.normal(value.text()));
    if (index >= 0) {
      return new Reading(builtIn.get(index), List.of());
    }
    Path file = value.path();
    if (Files.notExists(file)) {
      throw value.error(
          value.text().matches("[^./\\\\]*")
              ? Names.unknown("workload", value.written(), names) + " There is no such file either."
              : "there is no such file as "
                  + file
                  + ". A path starts from the file that names it.");
    }
    String fileName = String.valueOf(file.getFileName());
    String name = fileName.replaceFirst("(?i)(?<=.)\\.(ya?ml|json|properties|txt)$", "");
    return fileName.matches("(?i).*\\.(ya?ml|json)")
        ? YamlWorkload.read(yaml.read("workload", file), name)
        : new YcsbWorkload(YcsbProperties.read(file)).read(name);
  }
}
