package dev.storebench.workloads.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds each random kind to its formula with Pearson's test, on a fixed seed. */
class GoodnessOfFitTest {
  private static final int REQUESTS = 40_000;
  private static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private static List<Object> sample(String declarations, String reference) {
    return Declared.sample(Declared.draws(declarations), reference, REQUESTS);
  }

  /** Fails once in 10,000 for a right generator, and for any value outside the classes. */
  private static void assertFits(
      List<?> sample, ToIntFunction<Object> classOf, int classes, IntToDoubleFunction weight) {
    long[] counts = new long[classes];
    sample.forEach(value -> counts[classOf.applyAsInt(value)]++);
    double total = IntStream.range(0, classes).mapToDouble(weight).sum();
    double chiSquared = 0;
    for (int k = 0; k < classes; k++) {
      double expected = sample.size() * weight.applyAsDouble(k) / total;
      chiSquared += Math.pow(counts[k] - expected, 2) / expected;
    }
    // Wilson and Hilferty's quantile.
    double variance = 2.0 / (9 * (classes - 1));
    assertThat(chiSquared)
        .isLessThan((classes - 1) * Math.pow(1 - variance + 3.72 * Math.sqrt(variance), 3));
  }

  private static int number(Object value) {
    return ((Long) value).intValue();
  }

  private static int millis(Object time) {
    return (int) (((Instant) time).toEpochMilli() - START);
  }

  @Test
  void theTestTellsNeighbouringExponentsApart() {
    List<Object> keys = sample("x: {key: zipf, exponent: 1.1, count: 50}", "x");
    assertFits(keys, v -> number(v), 50, k -> Math.pow(k + 1, -1.1));
    assertThatThrownBy(() -> assertFits(keys, v -> number(v), 50, k -> Math.pow(k + 1, -1.05)))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void keysFollowTheirDistributions() {
    assertFits(sample("x: {key: uniform}", "x"), v -> number(v), 1000, k -> 1);
    assertFits(
        sample("x: {key: hotspot, hot-keys: 10%, hot-requests: 70%, count: 10%}", "x"),
        v -> number(v),
        100,
        k -> k < 10 ? 0.7 / 10 : 0.3 / 90);
    assertFits(
        sample("x: {key: exponential, hot-keys: 50%, hot-requests: 90%, count: 40}", "x"),
        v -> 39 - number(v),
        40,
        age -> Math.pow(0.1, age / 20.0));
  }

  @Test
  void numbersCoverBothEndsOfTheirRange() {
    assertFits(sample("x: {integer: [-5, 14]}", "x"), v -> number(v) + 5, 20, k -> 1);
    assertFits(
        sample("x: {integer: [10, 29], distribution: zipf, exponent: 2}", "x"),
        v -> number(v) - 10,
        20,
        k -> Math.pow(k + 1, -2));
    assertFits(
        sample("x: {decimal: [-0.1, 0.89]}", "x"),
        v -> BigDecimal.valueOf((Double) v).movePointRight(2).intValueExact() + 10,
        100,
        k -> 1);
  }

  @Test
  void textIsEvenInLengthAndInEachPairOfCharacters() {
    assertFits(sample("x: {text: [0, 9]}", "x"), v -> v.toString().length(), 10, k -> 1);
    List<Object> texts = sample("x: {text: 10}", "x");
    String alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (int first : new int[] {0, 6, 7}) {
      assertFits(
          texts,
          v ->
              62 * alphabet.indexOf(v.toString().charAt(first))
                  + alphabet.indexOf(v.toString().charAt(first + 1)),
          62 * 62,
          k -> 1);
    }
  }

  @Test
  void uuidsAreOfVersionFourAndEvenAtBothEnds() {
    List<Object> uuids = sample("x: uuid", "x");
    assertThat(uuids).allMatch(v -> ((UUID) v).version() == 4 && ((UUID) v).variant() == 2);
    assertFits(uuids, v -> (int) (((UUID) v).getMostSignificantBits() >>> 56), 256, k -> 1);
    assertFits(uuids, v -> (int) (((UUID) v).getLeastSignificantBits() & 255), 256, k -> 1);
  }

  @Test
  void choicesFollowTheirWeights() {
    List<String> options = List.of("a", "b", "c");
    assertFits(sample("x: {choice: [a, b, c]}", "x"), options::indexOf, 3, k -> 1);
    assertFits(
        sample("x: {choice: {a: 1, never: 0, b: 2, c: 3}}", "x"), options::indexOf, 3, k -> k + 1);
  }

  @Test
  void timesSpreadEvenlyOverTheTenLoadedSeconds() {
    assertFits(sample("x: {time: past}", "x"), v -> Math.floorDiv(millis(v), 100), 100, k -> 1);
    assertFits(sample("x: {time-range: 9900ms}", "x.to"), v -> millis(v) - 9900, 101, k -> 1);
  }

  @Test
  void listsFollowTheirSizeAndTheirItemsAreIndependent() {
    String item = "k: {key: uniform, count: 10}\n";
    assertFits(
        sample(item + "x: {list: k, size: [1, 5]}", "x"), v -> ((List<?>) v).size() - 1, 5, k -> 1);
    assertFits(
        sample(item + "x: {list: k, size: 2}", "x"),
        v -> 10 * number(((List<?>) v).get(0)) + number(((List<?>) v).get(1)),
        100,
        k -> 1);
  }

  @Test
  void parametersAreIndependentAndOfKeepsTheDistribution() {
    String declarations =
        """
        id: sequence
        a: {key: uniform, count: 10}
        b: {key: uniform, count: 10}
        c: {key: uniform, count: 10, of: id}
        x: {template: ':a.:b.:c'}
        """;
    assertFits(
        sample(declarations, "x"),
        v -> Integer.parseInt(v.toString().replace(".", "")),
        1000,
        k -> 1);
  }

  @Test
  void rowsOfFilesAndQueriesFollowTheirDistributions(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("ranks.csv"), "rank\n0\n1\n2\n3\n4\n");
    Parameters parameters =
        Declared.workload(
            """
            parameters:
              row: {csv: ranks.csv, type: integer, distribution: zipf, exponent: 1}
              found: {query: SELECT 1}
            """,
            folder);
    Rows answer = new Rows(List.of("n"), List.of(List.of(0L), List.of(1L), List.of(2L)));
    Draws draws = parameters.draws(9, 9, 42, Map.of("found", answer));
    assertFits(Declared.sample(draws, "row", REQUESTS), v -> number(v), 5, k -> 1.0 / (k + 1));
    assertFits(Declared.sample(draws, "found", REQUESTS), v -> number(v), 3, k -> 1);
  }
}
