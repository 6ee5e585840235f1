package dev.storebench.workloads.parameters;

import dev.storebench.config.Place;
import dev.storebench.config.YamlReader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Parameters from YAML, with 1,000 records. */
final class Declared {
  static final long RECORDS = 1000;

  private Declared() {}

  static Parameters workload(String yaml, Path folder) {
    Place place = new Place("w.yaml", 0, folder);
    return Parameters.read(
        new YamlReader(Map.of())
            .read("workload", place, new StringReader(yaml))
            .section("parameters", "clock"));
  }

  /** The first declaration is on line 2. */
  static Parameters parameters(String declarations) {
    return workload("parameters:\n" + declarations.indent(2), Path.of(""));
  }

  static Draws draws(Parameters parameters) {
    return parameters.draws(RECORDS, RECORDS, 42, Map.of());
  }

  static Draws draws(String declarations) {
    return draws(parameters(declarations));
  }

  static List<Object> sample(Draws draws, String reference, int requests) {
    return IntStream.range(0, requests)
        .mapToObj(i -> draws.request(0, i).value(reference))
        .toList();
  }
}
