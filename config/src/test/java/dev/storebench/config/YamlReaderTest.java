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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YamlReaderTest {
  private final YamlReader reader = new YamlReader(Map.of("HOST", "db$1\\", "LOOP", "${LOOP}"));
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
    assertThatThrownBy(() -> read(new byte[(1 << 20) + 1])).hasMessageContaining("1 MB");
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
  }

  @Test
  void endlessNestingIsRefused() {
    assertRefused("&a [*a]", "32 levels");
    assertRefused("&a {<<: *a}", "32 levels");
    assertRefused("[".repeat(10_000), "s.yaml");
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
