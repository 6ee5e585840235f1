package dev.storebench.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlReaderTest {
  private static final int MEGABYTE = 1 << 20;

  private final YamlReader reader =
      new YamlReader(Map.of("HOST", "db$1\\", "LOOP", "${LOOP}", "L", "€".repeat(10_000)));
  @TempDir Path folder;

  private Value read(String text) {
    return reader.read("suite", Place.of("s.yaml"), new StringReader(text));
  }

  private Value read(byte[] content) throws IOException {
    return reader.read("suite", Files.write(folder.resolve("s.yaml"), content));
  }

  private void assertRefused(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void scalarsStayAsTyped() {
    assertThat(read("[no, 010, 1.10, 12:30]").items())
        .extracting(Value::text)
        .containsExactly("no", "010", "1.10", "12:30");
  }

  @Test
  void filesSavedOnWindowsReadTheSame() throws IOException {
    String text = "a: 1 \r\nb: café\r\n";
    for (byte[] content : List.of(("\ufeff" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      List<Value> entries = read(content).entries();
      assertThat(entries).extracting(Value::key).containsExactly("a", "b");
      assertThat(entries).extracting(Value::text).containsExactly("1", "café");
      assertThat(entries.get(1).place().line()).isEqualTo(2);
    }
    assertThatThrownBy(() -> read(text.getBytes(ISO_8859_1))).hasMessageContaining("as UTF-8");
  }

  @Test
  void filesThatCannotServeAreNamed() {
    assertThatThrownBy(() -> reader.read("suite", folder)).hasMessageContaining("a folder");
    assertThatThrownBy(() -> reader.read("suite", folder.resolve("x")))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> read(new byte[MEGABYTE + 1])).hasMessageContaining("1 MB");
    assertRefused("# nothing\n", "empty");
  }

  @Test
  void variablesAreFilledInOnceAndLiterally() {
    assertThat(read("['a-${HOST}', '$${HOST}', '${LOOP}', $HOST]").items())
        .extracting(Value::text)
        .containsExactly("a-db$1\\", "${HOST}", "${LOOP}", "$HOST");
    assertRefused("a: 1\nb: ${NOPE}", "s.yaml:2: the environment variable NOPE is not set");
  }

  @Test
  void aLiteralReadsBackAsItself() {
    for (String text : List.of("${HOST}", "$${HOST}", "$$${NOPE} ${1} $ ${LOOP}")) {
      assertThat(reader.flag("k", "--k", YamlReader.literal(text)).text()).isEqualTo(text);
    }
  }

  @Test
  void aBlocksOwnKeysWinOverMergedOnes() {
    Value merged = read("- &base {a: 1, b: 2}\n- {b: 3, <<: *base}").items().get(1);
    assertThat(merged.entries()).extracting(v -> v.key() + v.text()).containsExactly("b3", "a1");
  }

  @Test
  void mistakesNameTheirLineAndCause() {
    assertRefused("a: 1\na: 2", "s.yaml:2: \"a\" is already given at s.yaml:1");
    assertRefused("a:\n\tb: 1", "s.yaml:2: YAML does not allow a tab");
    assertRefused("a: [1,\nb: 2\n", "starts at line 1");
    assertRefused("a: 1\n---\nb: 2", "s.yaml:2");
    assertRefused("a: \"C:\\Users\\x\"", "s.yaml:1");
    assertRefused("a: \"\\UFFFFFFFF\"", "s.yaml");
  }

  @Test
  void syntaxErrorsDoNotQuoteAPassword() {
    for (String password :
        List.of(
            "*hunter2",
            "!hunter2",
            "!!hunter2",
            "!hunter2!x",
            "\"hunter2",
            "@hunter2",
            "%hunter2",
            "hunter2: x",
            "&hunter2 *x",
            "|hunter2")) {
      assertThatThrownBy(() -> read("password: " + password))
          .as(password)
          .isInstanceOf(InputException.class)
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void theseTestsHave256MegabytesOfHeap() {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256L * MEGABYTE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,", "?,", "a: ,", "[],"})
  void aMegabyteOfTheShortestValuesIsRefused(String item) {
    assertRefused("[" + item.repeat(MEGABYTE / item.length() - 1) + "]", "100000 values");
  }

  @Test
  void theMostValuesThatCanBeWrittenOutAreRead() throws IOException {
    String block =
        IntStream.range(1, 100_000).mapToObj(i -> i + ": x\n").collect(Collectors.joining());
    assertThat(read(block.getBytes(UTF_8)).entries()).hasSize(99_999);
    assertRefused(block + "more: x", "s.yaml:100000: the limits are 100000 values");
  }

  @Test
  void theMostThatAliasesMayExpandToIsRead() {
    // 30 levels around 99 lists of 1,000 texts, each of which is copied to fill in its variable.
    String text = "€".repeat(72) + "${HOST}";
    String lists = "[&list [&text '%s'%s]%s]";
    String yaml =
        "[".repeat(30)
            + lists.formatted(text, ", *text".repeat(999), ", *list".repeat(98))
            + "]".repeat(30);
    Stream<Value> values = Stream.of(read(yaml));
    for (int level = 0; level < 32; level++) {
      values = values.flatMap(list -> list.items().stream());
    }
    assertThat(values.mapToInt(value -> value.text().length()).sum()).isEqualTo(99_000 * 77);
    assertRefused("[" + yaml + "]", "32 levels");
    assertRefused(yaml.replace("€$", "€€$"), "8 MB");
    assertRefused(yaml.replace("€", "").replace("*list]", "*list, *list]"), "100000 values");
  }

  @Test
  void aliasesCannotMultiplyValues() {
    StringBuilder lists = new StringBuilder("a0: &a0 [x]\n");
    StringBuilder merges = new StringBuilder("a0: &a0 {x: 1}\n");
    for (int level = 1; level < 12; level++) {
      String earlier = ("*a" + (level - 1) + ", ").repeat(9);
      lists.append("a%d: &a%d [%s]\n".formatted(level, level, earlier));
      merges.append("a%d: &a%d {<<: [%s]}\n".formatted(level, level, earlier));
    }
    assertRefused(lists.toString(), "100000 values");
    assertRefused(merges.toString(), "100000 values");
  }

  @Test
  void aliasesCannotMultiplyText() {
    assertRefused("- &a " + "x".repeat(100_000) + "\n- *a".repeat(200), "8 MB");
    assertRefused("- &a " + "x".repeat(100_000) + "\n- {*a : 1}".repeat(200), "8 MB");
  }

  @Test
  void variablesCannotMultiplyText() {
    assertRefused("${L}".repeat(MEGABYTE / 4), "8 MB");
    assertRefused("- &a ${L}" + "\n- *a".repeat(90_000), "8 MB");
  }

  @Test
  void tagsCannotMultiplyText() {
    assertRefused(
        "%%TAG !t! %s".formatted("x".repeat(400_000)) + "\n---" + "\n- !t!a".repeat(90_000),
        "a TAG directive");
    assertThat(read("%YAML 1.1\n---\n!!str a").text()).isEqualTo("a");
  }

  @Test
  void endlessNestingIsRefused() {
    assertRefused("&a [*a]", "32 levels");
    assertRefused("&a {<<: *a}", "32 levels");
    assertRefused("[".repeat(MEGABYTE), "s.yaml:1: the limits are 100000 values and 32 levels");
    assertRefused("- ".repeat(MEGABYTE / 2), "32 levels");
  }

  @Test
  void aFlagIsYamlOnlyWhenItOpensABracket() {
    assertThat(reader.flag("name", "--name", "a: #b").text()).isEqualTo("a: #b");
    assertThat(reader.flag("rate", "--rate", "[1, 2]").items()).hasSize(2);
    assertThatThrownBy(() -> reader.flag("slo", "--slo", "{p99")).hasMessageStartingWith("--slo: ");
  }

  @Test
  void anyTextIsReadOrRefusedAsBadInput() {
    List<String> pieces =
        List.of(
            "a", ": ", "- ", "\n", "  ", "[", "]", "{", "}", ",", "&a ", "*a", "<<", "!", "!!set ",
            "? ", "\"", "'", "\\", "\\u", "|", ">9", "#", "%", "%YAML ", "---", "${HOST}", "\t",
            "\0", "😀");
    Random random = new Random(4);
    for (int i = 0; i < 10_000; i++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(9), 0, pieces.size()).forEach(n -> text.append(pieces.get(n)));
      Throwable thrown = catchThrowable(() -> read(text.toString()));
      if (thrown != null) {
        assertThat(thrown).as("%s", text).isInstanceOf(InputException.class);
      }
    }
  }
}
