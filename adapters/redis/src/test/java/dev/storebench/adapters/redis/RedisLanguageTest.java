package dev.storebench.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.api.StoreException;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisLanguageTest {
  private final RedisLanguage language = new RedisLanguage();

  @Test
  void commentsEmptyLinesBomAndCrlfLeaveTheCommands() {
    String text = Character.toString(0xFEFF) + "# it's\r\n  get :a \r\n\r\nHSET :b :a :b\r\n";
    assertThat(language.read(text))
        .containsExactly(
            new Statement("get :a", 1, List.of("a"), false),
            new Statement("HSET :b :a :b", 3, List.of("b", "a"), true));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      textBlock =
          """
          cart::cart        ~ cart:<cart>
          order::id:lines   ~ order:<id>:lines
          :id|:volume       ~ <id>|<volume>
          (:window.to       ~ (<window.to>
          :a.b.c.d          ~ <a.b.c>.d
          cart:id           ~ cart:id
          café:id           ~ café:id
          t::1              ~ t::1
          {:id}":items"     ~ {<id>}:items
          "a :b":c'd :e'    ~ a :b<c>d :e
          "\\x41\\"\\\\b"   ~ A"\\b
          'it\\'s \\n'      ~ it's \\n
          #tag              ~ #tag
          """)
  void wordIsOneArgument(String word, String sent) throws Exception {
    CommandLine line = LineParser.parse("GET " + word, 0);
    Object[] values = line.parameters().stream().map(name -> "<" + name + ">").toArray();
    assertThat(words("GET " + word, values)).containsExactly("GET", sent);
  }

  @Test
  void valuesAreWrittenPlainlyAndNeverSplit() throws Exception {
    Instant time = Instant.ofEpochMilli(1234);
    assertThat(
            words("X :a :b :c :d :e :f '' \"\\n\"", "x \"y\"\r\n", time, true, 1e-7, 2e21, 100.0))
        .containsExactly(
            "X", "x \"y\"\r\n", "1234", "1", "0.0000001", "2" + "0".repeat(21), "100", "", "\n");
  }

  @Test
  void listsAndMapsSpreadWhenAloneAndAreJsonOtherwise() throws Exception {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("z", List.of(Instant.ofEpochMilli(1), "\""));
    map.put("gone", null);
    map.put("a", false);
    assertThat(words("X :list :map :none \"\":map", List.of(1L, "a b"), map, List.of()))
        .containsExactly(
            "X",
            "1",
            "a b",
            "z",
            "[1,\"\\\"\"]",
            "a",
            "0",
            "{\"z\":[1,\"\\\"\"],\"gone\":null,\"a\":false}");
  }

  @Test
  void readsOfRedis8sModulesAreNoWrites() {
    assertThat(language.read("JSON.GET a\nTS.RANGE a - +\nBF.EXISTS a b\nFT.SEARCH i *"))
        .map(Statement::writes)
        .containsExactly(false, false, false, false);
    assertThat(language.read("JSON.SET a $ 1\nTS.ADD a * 1\nBF.ADD a b\nFT.DROPINDEX i"))
        .map(Statement::writes)
        .containsExactly(true, true, true, true);
  }

  @Test
  void nullIsRefusedByName() {
    assertThatThrownBy(() -> words("GET a::id", (Object) null)).hasMessageContaining(":id");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          flushall                             ~ FLUSHALL acts on the whole server
          "KEYS" *                             ~ in a set
          MULTI                                ~ transaction
          memory purge                         ~ MEMORY PURGE
          SORT a LIMIT 0 1 BY w*               ~ BY, GET and STORE
          SORT a :options                      ~ BY, GET and STORE
          COPY a b DB 1                        ~ within the database
          :command a                           ~ name of a Redis command
          GET "a                               ~ not closed
          RPUSH a b # why                      ~ line of its own
          BRPOP jobs 0                         ~ for ever
          BLMPOP 0.0 1 jobs LEFT               ~ for ever
          XREAD COUNT 1 BLOCK 0 STREAMS s $    ~ for ever
          """)
  void refusalNamesItsLineAndCause(String line, String cause) {
    StatementException error =
        catchThrowableOfType(StatementException.class, () -> language.read("GET a\n\n" + line));
    assertThat(error).hasMessageContaining(cause);
    assertThat(error.line()).isEqualTo(2);
  }

  private static List<String> words(String line, Object... values) throws StoreException {
    return LineParser.parse(line, 0).bind(Arrays.asList(values)).stream()
        .map(Replies::text)
        .toList();
  }
}
