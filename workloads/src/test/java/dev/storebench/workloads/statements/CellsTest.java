package dev.storebench.workloads.statements;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellsTest {
  @Test
  void aValueIsTheSameInWhicheverTypeAStoreHasForIt() {
    assertThat(
            Stream.of(
                    1500L,
                    1500.0,
                    "1500",
                    "1500.00",
                    new BigDecimal("1.5e3"),
                    Instant.ofEpochMilli(1500))
                .map(Cells::text))
        .containsOnly("1500");
    assertThat(Cells.text(true)).isEqualTo(Cells.text("1"));
    assertThat(Cells.text(0.1 + 0.2)).isEqualTo(Cells.text("0.3"));
    assertThat(Cells.text(new UUID(1, 2))).isEqualTo(Cells.text(new UUID(1, 2).toString()));
  }

  @Test
  void valuesThatDifferStayApart() {
    assertThat(
            Stream.of(
                    null,
                    "null",
                    "",
                    7L,
                    "007",
                    7.000001,
                    Long.MAX_VALUE,
                    Long.MAX_VALUE - 1,
                    List.of("a", "b"),
                    List.of("a\", \"b"),
                    "[7]",
                    List.of(7L))
                .map(Cells::text))
        .doesNotHaveDuplicates();
  }

  @Test
  void numbersSortBySizeAlsoAsText() {
    assertThat(Stream.<Object>of("b", "10", 9L, "a", "-2.5").sorted(Cells::compare))
        .containsExactly("-2.5", 9L, "10", "a", "b");
  }
}
