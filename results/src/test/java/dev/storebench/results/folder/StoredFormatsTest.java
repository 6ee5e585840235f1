package dev.storebench.results.folder;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each format has a folder from a real run, with the result.json that was written with it. */
class StoredFormatsTest {
  static IntStream formats() {
    return IntStream.rangeClosed(1, RunFolder.FORMAT);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void storedRunOpensWithEveryFigureThatItHad(int format, @TempDir Path out) throws IOException {
    Path stored = Path.of("src/test/resources/format-" + format);
    Reports.write(Analysis.of(RunFolder.open(stored)), out);
    JsonNode then = new ObjectMapper().readTree(stored.resolve("result.json").toFile());
    JsonNode now = new ObjectMapper().readTree(out.resolve("result.json").toFile());
    assertThat(then.at("/trials/0/faults/0/outageS").asDouble()).isPositive();
    assertKept(then.get("trials"), now.get("trials"), "trials");
  }

  /** Keys may be added, and sentences reworded. */
  private static void assertKept(JsonNode then, JsonNode now, String path) {
    if (then.isObject()) {
      then.properties()
          .forEach(e -> assertKept(e.getValue(), now.path(e.getKey()), path + "." + e.getKey()));
    } else if (then.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(then.size());
      for (int i = 0; i < then.size(); i++) {
        assertKept(then.get(i), now.get(i), path + "[" + i + "]");
      }
    } else if (!path.matches(".*\\.(message|reason|cause)")) {
      assertThat(now).as(path).isEqualTo(then);
    }
  }
}
