package dev.storebench.workloads;

import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The workloads that are known by name. */
final class BuiltIn {
  /** Each has a file of its own, which a user may copy. */
  private static final List<String> SCENARIOS =
      List.of(
          "shopping-cart",
          "stock-orders",
          "call-records",
          "blog-comments",
          "job-queue",
          "daily-logins",
          "order-history",
          "enrolment");

  private BuiltIn() {}

  /** Each one's block, by its name. */
  static Map<String, Supplier<Value>> blocks() {
    Map<String, Supplier<Value>> blocks = new LinkedHashMap<>();
    for (Value block : resource("built-in.yaml").items()) {
      blocks.put(block.entries().get(0).text(), () -> block);
    }
    SCENARIOS.forEach(name -> blocks.put(name, () -> resource("scenarios/" + name + ".yaml")));
    return blocks;
  }

  private static Value resource(String name) {
    try (InputStream in = Objects.requireNonNull(BuiltIn.class.getResourceAsStream(name))) {
      return new YamlReader(Map.of())
          .read("workload", Place.of(name), new InputStreamReader(in, StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
