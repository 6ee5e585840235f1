package dev.storebench.workloads.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.config.YamlReader;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ShapingTest {
  @Test
  void flatValuesAreDealtIntoRows() throws StoreException {
    assertThat(shape("{columns: [field, total]}", flat("a", "1", "b", "2")))
        .containsExactly("[\"a\", 1]", "[\"b\", 2]");
    assertThatThrownBy(() -> shape("{columns: [a, b]}", flat("a", "1", "b")))
        .hasMessageContaining("3 values, which do not fill rows of 2");
  }

  @Test
  void textIsSplitIntoColumnsOrRows() throws StoreException {
    assertThat(shape("{split: '|', columns: [a, b, c]}", flat("1||3", "4|5|")))
        .containsExactly("[1, \"\", 3]", "[4, 5, \"\"]");
    assertThat(shape("{split: ','}", flat(",7,8", ""))).containsExactly("[7]", "[8]");
  }

  @Test
  void rowsAreFilteredSortedAndCutByNumberAndNotByText() throws StoreException {
    Rows orders = flat("1", "900", "2", "80", "3", "1000", "4", "900", "5", "100");
    assertThat(
            shape(
                "{columns: [id, volume], where: 'volume >= :least', order-by: [volume desc, id desc], limit: 3, select: id}",
                orders))
        .containsExactly("[3]", "[4]", "[1]");
    assertThat(shape("{columns: [id, volume], where: [volume != 900, id < 5], select: id}", orders))
        .containsExactly("[2]", "[3]");
  }

  @Test
  void aListOfDocumentsGivesARowForEach() throws StoreException {
    Rows post =
        new Rows(
            List.of("title", "comments"),
            List.of(
                List.of("t", List.of(Map.of("id", 1L), Map.of("id", 2L))),
                Arrays.asList("u", null)));
    assertThat(shape("{unnest: comments, select: [id, TITLE, ':least']}", post))
        .containsExactly("[1, \"t\", 100]", "[2, \"t\", 100]");
  }

  @Test
  void groupsAddUpOverAllTimesThatTheStatementRan() throws StoreException {
    assertThat(
            shape(
                "{columns: [to, minutes], group-by: to}", flat("x", "3", "y", "4"), flat("x", "5")))
        .containsExactly("[\"x\", 8]", "[\"y\", 4]");
  }

  @Test
  void sumsPast64BitsDoNotWrapAround() throws StoreException {
    long large = 9_000_000_000_000_000_000L;
    Rows rows = flat("x", large, "x", large, "y", 1e19, "y", 1e19, "z", Long.MIN_VALUE, "z", "1");
    assertThat(shape("{columns: [to, bytes], group-by: to}", rows))
        .containsExactly(
            "[\"x\", 18000000000000000000]",
            "[\"y\", 20000000000000000000]",
            "[\"z\", -9223372036854775807]");
  }

  @Test
  void anUnknownColumnIsNamedBesideThoseThatAreThere() {
    assertThatThrownBy(() -> shape("{select: volume}", flat("1")))
        .hasMessage("the answer has no column \"volume\". It has: value.");
  }

  private static Rows flat(Object... values) {
    return new Rows(List.of("value"), Stream.of(values).map(value -> List.of(value)).toList());
  }

  private static List<String> shape(String keys, Rows... answers) throws StoreException {
    Shaping shaping =
        ShapingReader.read(
            new YamlReader(Map.of()).flag("step", "step", keys).section(ShapingReader.KEYS));
    return new Answer(shaping.apply(List.of(answers), (reference, turn) -> 100L).values())
        .lines(true);
  }
}
