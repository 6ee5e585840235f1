package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Request;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WordsTest {
  private static final int RECORDS = 100_000;
  private static final String WORDS = "keys: {distribution: zipf, form: words}, mix: {scan: 1}";

  @Test
  void noTwoRecordsShareAWord() {
    List<String> words =
        words(
            LongStream.concat(
                LongStream.range(0, RECORDS),
                LongStream.rangeClosed(Long.MAX_VALUE - 999, Long.MAX_VALUE)));
    assertThat(Set.copyOf(words)).hasSize(RECORDS + 1000);
    assertThat(words).allMatch(Pattern.compile("(?!pr)[a-z]{3,21}").asMatchPredicate());
  }

  /** Of the dictionary's 63,875 words, 7,661 start with s, 3,572 with a, and 112 with z. */
  @Test
  void firstLettersAreThoseOfEnglish() {
    Map<Character, Long> counts =
        words(LongStream.range(0, 63_875)).stream()
            .collect(Collectors.groupingBy(word -> word.charAt(0), Collectors.counting()));
    assertThat(counts).hasSize(26);
    assertThat(counts.get('s')).isBetween(7350L, 7950L);
    assertThat(counts.get('a')).isBetween(3370L, 3770L);
    assertThat(counts.get('z')).isBetween(70L, 150L);
  }

  @Test
  void aScanStartsFromTheFirstLettersOfTheWordThatItPicked() {
    List<String> whole = scans("{" + WORDS + "}");
    List<String> typed = scans("{" + WORDS + ", scan-prefix: {distribution: uniform, max: 5}}");
    for (int index = 0; index < whole.size(); index++) {
      assertThat(whole.get(index)).startsWith(typed.get(index));
    }
    assertThat(typed.stream().map(String::length).distinct()).containsOnly(1, 2, 3, 4, 5);
    assertThat(scans("{" + WORDS + ", scan-prefix: 99}")).isEqualTo(whole);
  }

  private static List<String> words(LongStream numbers) {
    DataSet data = new DataSet(Readings.workload("{" + WORDS + "}"), RECORDS, 1);
    Bytes key = new Bytes();
    return numbers
        .mapToObj(
            number -> {
              data.key(number, key);
              return key.toString();
            })
        .toList();
  }

  private static List<String> scans(String text) {
    PortableWorkload workload = Readings.workload(text);
    Cursor cursor = new RequestStream(new DataSet(workload, RECORDS, 1), 1, 1).cursor();
    Request request = new Request(workload.layout());
    return IntStream.range(0, 1000)
        .mapToObj(
            index -> {
              cursor.fill(index, request);
              return request.key().toString();
            })
        .toList();
  }
}
