package dev.storebench.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitsTest {
  private static final Map<String, Function<String, Object>> PARSERS =
      Map.of(
          "duration", Units::duration,
          "count", Units::count,
          "rate", Units::rate,
          "bytes", Units::bytes,
          "share", Units::share,
          "number", Units::number);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          duration | 250 ms      | PT0.25S
          duration | 1.5MIN      | PT1M30S
          duration | 20µs        | PT0.00002S
          duration | 2d          | PT48H
          duration | 0           | PT0S
          duration | 3\u00a0s\u00a0 | PT3S
          count    | 2,500,000   | 2500000
          count    | 1_000       | 1000
          count    | 2.5K        | 2500
          count    | 5b          | 5000000000
          count    | 1e6         | 1000000
          count    | 010         | 10
          rate     | 2,000/s     | 2000.0
          rate     | 3k ops/sec  | 3000.0
          rate     | 0.5 rps     | 0.5
          bytes    | 100 B       | 100
          bytes    | 1.5kb       | 1536
          bytes    | 3 GiB       | 3221225472
          share    | 12.5 %      | 0.125
          share    | .2          | 0.2
          number   | -1.25       | -1.25
          """)
  void quantitiesReadAsPeopleTypeThem(String kind, String text, String expected) {
    assertThat(PARSERS.get(kind).apply(text)).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          duration | 45     | Write 45s or 45m
          duration | -45    | negative
          duration | -1s    | negative
          duration | 1m30s  | such as 500ms
          duration | 9e9d   | too large
          count    | 1,5    | comma
          count    | 2.000  | Write 2000
          count    | 1.5    | whole number
          count    | 1e19   | too large
          rate     | 2.000/s | Write 2000
          rate     | 60/min | requests a second
          bytes    | 4.000  | Write 4000
          bytes    | 1.5    | a size
          share    | 50     | 0% to 100%
          number   | NaN    | a number
          """)
  void doubtfulQuantitiesAreRefusedWithAdvice(String kind, String text, String advice) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PARSERS.get(kind).apply(text))
        .withMessageContaining(advice);
  }

  @Test
  void formattedDurationsReadBackExactly() {
    Random random = new Random(1);
    long[] units = {1, 1_000, 1_000_000, 1_000_000_000, 60_000_000_000L, 3_600_000_000_000L};
    for (int i = 0; i < 5000; i++) {
      Duration duration = Duration.ofNanos(random.nextInt(5000) * units[i % units.length]);
      assertThat(Units.duration(Units.format(duration))).isEqualTo(duration);
    }
  }

  @Test
  void groupedCountsKeepEveryDigit() {
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      long count = random.nextLong() >>> (1 + random.nextInt(63));
      assertThat(Units.count(String.format(Locale.ROOT, "%,d", count))).isEqualTo(count);
    }
  }

  @Test
  void anyTextGivesAFiniteValueOrOurOwnAdvice() {
    List<String> pieces =
        List.of(
            "0",
            "1",
            "9",
            "000",
            "99999999999",
            ".",
            ",",
            "_",
            "-",
            "+",
            "e",
            "e99",
            " ",
            "%",
            "s",
            "ms",
            "k",
            "gb",
            "/s",
            "٣",
            "İ",
            "\n");
    Random random = new Random(3);
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(6), 0, pieces.size()).forEach(n -> text.append(pieces.get(n)));
      for (Function<String, Object> parser : PARSERS.values()) {
        Throwable thrown =
            catchThrowable(
                () ->
                    assertThat(parser.apply(text.toString()).toString())
                        .doesNotContain("NaN", "Infinity"));
        if (thrown != null) {
          assertThat(thrown).as("%s", text).isExactlyInstanceOf(IllegalArgumentException.class);
        }
      }
    }
  }

  @Test
  void aMegabyteOfSpacesIsRefusedWithoutBacktracking() {
    String text = "1" + " ".repeat(1 << 20) + "1";
    PARSERS
        .values()
        .forEach(p -> assertThatIllegalArgumentException().isThrownBy(() -> p.apply(text)));
  }
}
