package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NumbersTest {
  @Test
  void measurementsHaveThreeSignificantDigits() {
    assertThat(
            Stream.of(0.0, 0.00041249, 0.21, 4.315, 999.6, 1928.5, 1_234_567.0)
                .map(Numbers::measured))
        .containsExactly("0", "0.000412", "0.21", "4.32", "1,000", "1,930", "1,230,000");
  }

  @Test
  void countsAndChosenNumbersAreNotRounded() {
    assertThat(Numbers.count(5_000_000_001L)).isEqualTo("5,000,000,001");
    assertThat(Numbers.exact(12_345.5)).isEqualTo("12,345.5");
  }

  @Test
  void shareNeverRoundsToNoneOrAll() {
    assertThat(Stream.of(0.0, 1e-7, 0.032, 0.99999, 1.0).map(Numbers::percent))
        .containsExactly("0%", "0.00001%", "3.2%", "99.9%", "100%");
  }

  @Test
  void defaultLocaleChangesNothing() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(Numbers.millis(1.25) + " " + Numbers.count(8570)).isEqualTo("1.25 ms 8,570");
    } finally {
      Locale.setDefault(before);
    }
  }
}
