package dev.storebench.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.StringReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValueTest {
  private enum Copies {
    ONE,
    ALL_NODES
  }

  private static Value yaml(String text) {
    return new YamlReader(Map.of("SECRET", "hunter2"))
        .read("suite", Place.of(Path.of("suites", "s.yaml")), new StringReader(text));
  }

  private static Value value(String text) {
    return yaml("\nk: " + text).entries().get(0);
  }

  @Test
  void anUnknownKeyNamesItsLineAndTheNearestKey() {
    assertThatThrownBy(() -> yaml("rate: 1\nwarmpu: 1s").section("rate", "warmup"))
        .hasMessage("suites/s.yaml:2: unknown key \"warmpu\". Did you mean \"warmup\"?");
    assertThatThrownBy(() -> yaml("fro: 1s").section("at", "do", "for"))
        .hasMessageEndingWith("Did you mean \"for\"?");
    assertThatThrownBy(() -> yaml("colour: red").section("rate", "warmup"))
        .hasMessageEndingWith("Write one of: rate, warmup.");
  }

  @Test
  void hugeNamesAreNotCompared() {
    String name = "x".repeat(400_000);
    assertThat(Names.nearest(name + "y", List.of(name))).isEmpty();
  }

  @Test
  void keysMatchInAnyCaseButOnlyOnce() {
    Section section = yaml("Max_In_Flight: 7").section("max-in-flight");
    assertThat(section.require("max-in-flight", "1").count(1, 9)).isEqualTo(7);
    assertThatThrownBy(() -> yaml("rate: 1\nRATE: 2").section("rate"))
        .hasMessageContaining("s.yaml:2: \"RATE\" is already given at suites/s.yaml:1");
  }

  @Test
  void aMissingKeyComesWithAnExample() {
    assertThatThrownBy(() -> yaml("a: 1").section("a", "b").require("b", "5s"))
        .hasMessageEndingWith("\"b\" is missing. Add, say, b: 5s");
  }

  @Test
  void anOverridingSectionWinsKeyByKey() {
    Section merged = yaml("{a: 1, b: 2}").section("a", "b").overriddenBy(yaml("b: 3").section("b"));
    assertThat(merged.get("a").map(Value::text)).contains("1");
    assertThat(merged.get("b").map(Value::text)).contains("3");
  }

  @Test
  void rangesIncludeBothEnds() {
    assertThat(value("1").count(1, 9)).isEqualTo(1);
    assertThat(value("1kb").bytes(1, 1024)).isEqualTo(1024);
    assertThatThrownBy(() -> value("10").count(1, 9))
        .hasMessage("suites/s.yaml:2: k cannot be \"10\": it must be from 1 to 9.");
    assertThatThrownBy(() -> value("1ms").duration(Duration.ofSeconds(1), Duration.ofHours(2)))
        .hasMessageContaining("from 1s to 2h");
  }

  @Test
  void wordsMatchInAnyCase() {
    assertThat(value("Yes").truth()).isTrue();
    assertThat(value("OFF").truth()).isFalse();
    assertThat(value("All-Nodes").choice(Copies.class)).isEqualTo(Copies.ALL_NODES);
    assertThatThrownBy(() -> value("maybe").truth()).hasMessageContaining("true or false");
    assertThatThrownBy(() -> value("onr").choice(Copies.class)).hasMessageContaining("\"one\"?");
  }

  @Test
  void theWrongShapeIsNamed() {
    assertThatThrownBy(() -> value("[1]").text()).hasMessageContaining("not a list");
    assertThatThrownBy(() -> value("{a: 1}").text()).hasMessageContaining("not a block");
    assertThatThrownBy(() -> value("a:1").entries()).hasMessageContaining("space after each colon");
    assertThatThrownBy(() -> value("").text()).hasMessageContaining("has no value");
    assertThat(value("x").items()).extracting(Value::text).containsExactly("x");
  }

  @Test
  void pathsStartFromTheFileThatNamesThem() {
    assertThat(value("w/a.yaml").path()).isEqualTo(Path.of("suites", "w", "a.yaml"));
    assertThatThrownBy(() -> value("\"a\\0b\"").path()).hasMessageContaining("not a path");
  }

  @Test
  void errorsQuoteAVariableAndNotItsContent() {
    assertThatThrownBy(() -> value("${SECRET}").count(1, 9))
        .hasMessageContaining("${SECRET}")
        .hasMessageNotContaining("hunter2");
  }
}
