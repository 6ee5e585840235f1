package dev.storebench.workloads.parameters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Rows;
import dev.storebench.config.InputException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class ParametersTest {
  private static final String SHOP =
      """
      label: {template: 'user-:customer/:id'}
      id: sequence
      token: uuid
      customer: {key: zipf, exponent: 1.1, count: 10%}
      city: {key: uniform, count: 100, of: customer}
      product: {key: uniform, count: 20}
      product_name: {text: 12, of: product}
      price: {decimal: [0, 99.99]}
      state: {choice: {new: 3, '$${old}': 1}}
      at: {time: sequence}
      day: {day: at, format: yyyy-MM-dd}
      window: {time-range: 30s}
      tags: {list: state, size: 3}
      lines: {list: [product, product_name, price], size: [1, 5], distinct: true}
      """;

  private final Parameters shop = Declared.parameters(SHOP);
  private final Draws draws = Declared.draws(shop);

  private Map<String, Object> values(Draw draw, List<String> references) {
    Map<String, Object> values = new HashMap<>();
    references.forEach(reference -> values.put(reference, draw.value(reference)));
    return values;
  }

  @Test
  void namesAllThatAStatementMayUse() {
    assertThat(shop.references())
        .contains("id", "day", "day.to", "window.from", "tags", "lines", "lines.product.all")
        .doesNotContain("window", "lines.product");
    assertThat(shop.lists())
        .isEqualTo(
            Map.of("tags", List.of("value"), "lines", List.of("product", "product_name", "price")));
    assertThat(shop.keyCount("customer", 1000)).hasValue(100);
    assertThat(shop.keyCount("customer", 3)).hasValue(1);
    assertThat(shop.keyCount("id", 1000)).isEmpty();
    assertThat(Declared.parameters("k: {key: uniform, count: 29%}").keyCount("k", 100))
        .hasValue(29);
  }

  @Test
  void valuesIgnoreTheOrderOfAsking() {
    List<String> references = new ArrayList<>(shop.references());
    Random random = new Random(1);
    for (int index = 0; index < 200; index++) {
      Map<String, Object> alone = new HashMap<>();
      for (String reference : references) {
        alone.put(reference, draws.request(1, index).value(reference));
      }
      Collections.shuffle(references, random);
      assertThat(values(draws.request(1, index), references)).isEqualTo(alone);
    }
  }

  @Test
  void valuesFollowSeedNameAndPlaceAlone() {
    List<Object> prices = Declared.sample(draws, "price", 20);
    Draws fewer = Declared.draws("cost: {decimal: [0, 99.99]}\nprice: {decimal: [0, 99.99]}");
    assertThat(Declared.sample(fewer, "price", 20)).isEqualTo(prices);
    assertThat(Declared.sample(fewer, "cost", 20)).isNotEqualTo(prices);
    assertThat(Declared.sample(shop.draws(1000, 1000, 43, Map.of()), "price", 20))
        .isNotEqualTo(prices);
    assertThat(
            Stream.of(
                    draws.request(0, 7),
                    draws.request(1, 7),
                    draws.loading("a", 7, null),
                    draws.loading("b", 7, null))
                .map(draw -> draw.value("token")))
        .doesNotHaveDuplicates();
  }

  @Test
  void survivesItsTreeAndTheWayToATrial() throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(shop);
    }
    Parameters sent =
        (Parameters)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    Parameters reread = Declared.workload(new Yaml().dump(shop.toTree()), Path.of("elsewhere"));
    List<String> all = List.copyOf(shop.references());
    for (Parameters copy : List.of(sent, reread)) {
      assertThat(copy).isEqualTo(shop);
      assertThat(values(Declared.draws(copy).request(0, 5), all))
          .isEqualTo(values(draws.request(0, 5), all));
    }
  }

  @Test
  void numbersGoOnAfterTheLoad() {
    Draws numbered =
        Declared.parameters("a: sequence\nb: {sequence: 1000}\nc: {key: sequential, count: 7}")
            .draws(10, 50, 1, Map.of());
    List<String> names = List.of("a", "b", "c");
    assertThat(values(numbered.loading("x", 9, null), names))
        .isEqualTo(Map.of("a", 9L, "b", 1009L, "c", 2L));
    assertThat(values(numbered.request(3, 2), names))
        .isEqualTo(Map.of("a", 52L, "b", 1052L, "c", 3L));
  }

  @Test
  void aValueOfAnotherIsTheSameInLoadRequestsAndRows() {
    Map<Object, Object> names = new HashMap<>();
    for (long index = 0; index < 20; index++) {
      Draw draw = draws.loading("products", index, "product");
      assertThat(draw.value("product")).isEqualTo(index);
      names.put(index, draw.value("product_name"));
    }
    assertThat(names.values()).doesNotHaveDuplicates();
    for (int index = 0; index < 200; index++) {
      Draw draw = draws.request(2, index);
      assertThat(names).containsEntry(draw.value("product"), draw.value("product_name"));
      draw.rows("lines").values().forEach(r -> assertThat(names).containsEntry(r.get(0), r.get(1)));
    }
  }

  @Test
  void aListHasOneContentInEachOfItsShapes() {
    for (int index = 0; index < 200; index++) {
      Draw draw = draws.loading("orders", index, "product");
      List<List<Object>> rows = draw.rows("lines").values();
      List<Object> products = rows.stream().map(row -> row.get(0)).toList();
      assertThat(products).doesNotHaveDuplicates().isEqualTo(draw.value("lines.product.all"));
      assertThat(draw.value("lines"))
          .hasToString(
              rows.stream()
                  .map(row -> "{product=%s, product_name=%s, price=%s}".formatted(row.toArray()))
                  .toList()
                  .toString());
      assertThat(draw.rows("tags").values().stream().map(row -> row.get(0)).toList())
          .hasSize(3)
          .isEqualTo(draw.value("tags"));
    }
  }

  @Test
  void aDistinctListEndsWhenItsValuesRunOut() {
    Draws few = Declared.draws("k: {integer: [1, 3]}\nl: {list: k, size: 5, distinct: true}");
    assertThat(new ArrayList<Object>((List<?>) few.request(0, 0).value("l")))
        .containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @Test
  void aListOfAnotherIsFixedByItAndKeepsItInItsRows() {
    Draws school =
        Declared.draws(
            """
            student: {key: uniform, count: 10}
            class: {key: uniform}
            seat: {template: ':student/:class'}
            seats: {list: seat, size: [2, 6], of: student}
            """);
    for (int index = 0; index < 50; index++) {
      Draw draw = school.request(0, index);
      long student = (Long) draw.value("student");
      assertThat(draw.value("seats"))
          .isEqualTo(school.loading("x", student, "student").value("seats"));
      assertThat((List<?>) draw.value("seats"))
          .allMatch(s -> s.toString().startsWith(student + "/"));
    }
    assertThat(new HashSet<>(Declared.sample(school, "seats", 500))).hasSize(10);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {add: [n, 1, 2]}                   | Long 10
          {subtract: [1k, n]}                | Long 993
          {multiply: [n, 19.99]}             | Double 139.93
          {divide: [n, 2]}                   | Long 3
          {divide: [n, -2]}                  | Long -4
          {divide: [n, 2.0]}                 | Double 3.5
          {remainder: [-1, n]}               | Long 6
          {remainder: [n, 2.5]}              | Double 2.0
          {template: 'a:n::n-:n.jpg 10:30'}  | String a:n:7-7.jpg 10:30
          {template: ':big at :w.to'}        | String 10000000 at 2026-01-01T00:00:00.070Z
          {choice: [007]}                    | String 007
          {choice: [007], type: integer}     | Long 7
          {choice: {Yes: 1, no: 0}, type: boolean} | Boolean true
          """)
  void derivesKnownValues(String declaration, String expected) {
    String others = "\nn: sequence\nbig: {decimal: [1e7, 1e7]}\nw: {time-range: 1s, ends: now}";
    Object value = Declared.draws("x: " + declaration + others).loading("a", 7, null).value("x");
    assertThat(value.getClass().getSimpleName() + " " + value).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          sequence                  | true
          uuid                      | true
          {uuid: random, of: n}     | true
          {uuid: random, of: k}     | false
          {add: [n, 5]}             | true
          {add: [n, k]}             | false
          {subtract: [n, n]}        | false
          {multiply: [n, 0]}        | false
          {divide: [n, 2]}          | false
          {template: 'job-:n'}      | true
          {template: ':k-:n'}       | true
          {template: ':n-:k'}       | true
          {template: 'job-:k'}      | false
          {key: sequential}         | false
          """)
  void knowsWhatIsUnique(String declaration, boolean unique) {
    Parameters parameters =
        Declared.parameters("x: " + declaration + "\nn: sequence\nk: {key: uniform, count: 50}");
    assertThat(parameters.isUnique("x")).isEqualTo(unique);
    assertThat(new HashSet<>(Declared.sample(Declared.draws(parameters), "x", 2000)).size() == 2000)
        .isEqualTo(unique);
  }

  @Test
  void aQuerysRowStaysTogether() {
    Parameters parameters =
        Declared.parameters(
            "c: {query: SELECT 1, columns: [id, region], distribution: sequential}\n"
                + "next: {add: [c, 1]}");
    Rows answer = new Rows(List.of("a", "b"), List.of(List.of(4L, "n"), Arrays.asList(null, "s")));
    Draws queried = parameters.draws(2, 2, 1, Map.of("c", answer));
    assertThat(parameters.queried()).containsExactly("c");
    assertThat(Declared.sample(queried, "c.region", 3)).containsExactly("n", "s", "n");
    assertThat(Declared.sample(queried, "next", 3)).containsExactly(5L, null, 5L);
    Rows narrow = new Rows(List.of("a"), List.of(List.of(4L)));
    assertThatThrownBy(() -> parameters.draws(2, 2, 1, Map.of("c", narrow)))
        .hasMessageContaining("w.yaml:2: the parameter \"c\" needs 2 columns");
  }

  @Test
  void arithmeticWithoutAResultNamesItsLine() {
    Draws broken = Declared.draws("n: sequence\nx: {divide: [1, n]}\ny: {multiply: [n, 4e18]}");
    assertThatThrownBy(() -> broken.loading("a", 0, null).value("x"))
        .hasMessageContaining("w.yaml:3: the parameter \"x\" has no result for 1 and 0");
    assertThatThrownBy(() -> broken.loading("a", 3, null).value("y"))
        .hasMessageContaining("w.yaml:4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          user-id: sequence                       | Write an underscore: user_id
          x: 5                                    | must be sequence, uuid, or a block
          x: {integr: [1, 2]}                     | Did you mean "integer"?
          x: {text: 5, list: n}                   | cannot be both text and list
          x: {text: 5, places: 2}                 | unknown key "places"
          x: {key: uniform, exponent: 2}          | has no "exponent"
          x: {key: uniform, count: 0%}            | above 0%
          x: {integer: [1, 10,000]}               | no comma within either
          x: {integer: [5, 1]}                    | Swap them
          x: {decimal: [0, 0.001]}                | Set places: 3
          x: {choice: [a], type: integer}         | write a whole number
          x: {add: [x, 1]}                        | depends on itself: x -> x
          x: {add: [N, 1]}                        | Did you mean "n"?
          x: {add: [n, 1,000]}                    | Write thousands without one
          x: {add: [at, 1]}                       | needs a number, and "at" is a time
          x: {divide: [n, 0]}                     | divided by 0
          x: {day: n}                             | needs a time, and "n" is a whole number
          x: {day: w}                             | Write one of: w.from, w.to
          x: {day: at, of: n}                     | day is not random
          x: {time: sequence, of: n}              | goes by the request's number
          x: {list: at, size: 2, of: n}           | cannot fix the list
          x: {period: at, unit: year}             | write hour, day, week, month
          x: {period: at, unit: c}                | its "year" is not hour
          x: {day: at, format: YYYY-MM-DD}        | Write yyyy
          x: {day: at, format: yyyy-mm-dd}        | Write MM
          x: {hour: at, format: yyyyMMddhh}       | Write HH
          x: {choice: [a], format: yyyy}          | is for times
          x: {template: 'cart:n'}                 | Write ::n
          x: {template: 'cart-:m'}                | unknown parameter "m"
          x: {list: long, size: 100}              | limit of 64 MB
          """)
  void refusesWithTheLineAndWhatToWrite(String declaration, String message) {
    String others =
        "\nn: sequence\nat: {time: sequence}\nw: {time-range: 1s}\nc: {choice: [day, year]}"
            + "\nlong: {text: 1mb}";
    assertThatThrownBy(() -> Declared.parameters(declaration + others))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("w.yaml:2: ")
        .hasMessageContaining(message);
  }

  @Test
  void refusesADeepChainInEitherOrder() {
    List<String> chain = new ArrayList<>(List.of("p0: sequence"));
    IntStream.range(1, 900).forEach(i -> chain.add("p%d: {add: [p%d, 1]}".formatted(i, i - 1)));
    for (int order = 0; order < 2; order++) {
      assertThatThrownBy(() -> Declared.parameters(String.join("\n", chain)))
          .hasMessageContaining("50 deep");
      Collections.reverse(chain);
    }
  }
}
