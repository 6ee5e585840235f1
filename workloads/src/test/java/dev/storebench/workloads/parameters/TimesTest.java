package dev.storebench.workloads.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static Draws draws(String clock, String declarations) {
    return Declared.draws(
        Declared.workload(
            "clock: {%s}\nparameters:\n  at: {time: sequence}\n%s"
                .formatted(clock, declarations.indent(2)),
            Path.of("")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-03-29T01:59:59.999Z  | hour: at               | 2026-03-29T01:00 | 2026-03-29T02:00
          2026-01-01T00:30:00+01:00 | day: at                | 2025-12-31T00:00 | 2026-01-01T00:00
          1969-12-31 23:59          | day: at                | 1969-12-31T00:00 | 1970-01-01T00:00
          2026-01-01                | week: at               | 2025-12-29T00:00 | 2026-01-05T00:00
          2026-01-04 23:59:59       | week: at               | 2025-12-29T00:00 | 2026-01-05T00:00
          2026-01-05                | week: at               | 2026-01-05T00:00 | 2026-01-12T00:00
          2028-02-29 12:00          | month: at              | 2028-02-01T00:00 | 2028-03-01T00:00
          2026-12-31                | period: at, unit: month | 2026-12-01T00:00 | 2027-01-01T00:00
          2026-06-01 10:44:59       | period: at, unit: 15m  | 2026-06-01T10:30 | 2026-06-01T10:45
          """)
  void periodsFollowTheCalendar(String start, String period, String from, String to) {
    Draw draw = draws("start: '" + start + "'", "p: {" + period + "}").loading("a", 0, null);
    assertThat(List.of(draw.value("p"), draw.value("p.from"), draw.value("p.to")))
        .map(Object::toString)
        .containsExactly(from + ":00Z", from + ":00Z", to + ":00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "2027-01-03, YYYY-ww, 2026-53",
    "2024-12-30, YYYY-ww, 2025-01",
    "2026-09-05, d MMM yyyy, 5 Sep 2026",
    "2026-09-05T17:04, yyyyMMddHHmm, 202609051704"
  })
  void formatsUseIsoWeeksAndEnglish(String start, String pattern, String text) {
    Draws draws = draws("start: '" + start + "'", "t: {time: sequence, format: " + pattern + "}");
    assertThat(draws.loading("a", 0, null).value("t")).isEqualTo(text);
  }

  @Test
  void aChoiceMayNameTheUnit() {
    Draws draws = draws("start: 2026-02-10", "p: {period: at, unit: u}\nu: {choice: [day, month]}");
    assertThat(
            IntStream.range(0, 50)
                .mapToObj(index -> draws.request(0, index))
                .map(draw -> draw.value("u") + " " + draw.value("p.to"))
                .distinct())
        .containsExactlyInAnyOrder("day 2026-02-11T00:00:00Z", "month 2026-03-01T00:00:00Z");
  }

  @Test
  void theClockStepsWithoutDriftAndRoundsDown() {
    Draws draws = draws("step: 250us", "second: {time: sequence, resolution: 1s}");
    Draw late = draws.loading("a", 4_000_000_007L, null);
    assertThat(late.value("at")).hasToString("2026-01-12T13:46:40.001Z");
    assertThat(late.value("second")).hasToString("2026-01-12T13:46:40Z");
    assertThat(draws.request(5, 4).value("at")).hasToString("2026-01-01T00:00:00.251Z");
  }

  @Test
  void aRangeEndsNowOrStartsWithAShorterLoad() {
    Draw draw =
        draws("", "recent: {time-range: 1s, ends: now}\nlong: {time-range: 1h}").request(0, 1);
    assertThat(draw.value("recent.from")).hasToString("2026-01-01T00:00:09.010Z");
    assertThat(draw.value("recent.to")).isEqualTo(draw.value("at"));
    assertThat(draw.value("long.from")).hasToString("2026-01-01T00:00:00Z");
    assertThat(draw.value("long.to")).hasToString("2026-01-01T01:00:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "start: 01/02/2026, write a time such as",
    "start: 2026-02-30, write a time such as",
    "step: 1500ns, whole microseconds",
    "step: 9000d, passes the year 9999"
  })
  void refusesABadClock(String clock, String message) {
    assertThatThrownBy(() -> draws(clock, ""))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
