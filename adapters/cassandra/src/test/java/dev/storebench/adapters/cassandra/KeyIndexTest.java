package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyIndexTest {
  @Test
  void prefixesSortAsTheirKeysDo() {
    Random random = new Random(1);
    List<String> keys =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(8), 0, 10)
                        .mapToObj(i -> "\0/019usera".substring(i, i + 1))
                        .collect(joining()))
            .limit(50_000)
            .sorted()
            .toList();
    assertThat(keys.stream().map(KeyIndex::prefix).toList()).isSorted();
  }

  @Test
  void hashedCountedAndPaddedKeysSpreadOverManyPartitions() {
    int count = 200_000;
    assertThat(largest(new Random(1).longs(count, 0, Long.MAX_VALUE), 1)).isLessThan(count / 500);
    assertThat(largest(LongStream.range(0, count), 30)).isEqualTo(1000);
    assertThat(largest(LongStream.range(0, count), 1)).isEqualTo(1111);
  }

  @Test
  void shortKeysAndWordsSharePartitionsToo() {
    assertThat(
            Stream.of("user6284781", "u0628478", "u7Az09", "salo", "us", "a").map(KeyIndex::prefix))
        .containsExactly("user628", "u0628", "u7A", "sa", "us", "a");
  }

  private static long largest(LongStream numbers, int padding) {
    return Collections.max(
        numbers
            .mapToObj(Long::toString)
            .map(digits -> "user" + "0".repeat(Math.max(0, padding - digits.length())) + digits)
            .collect(groupingBy(KeyIndex::prefix, counting()))
            .values());
  }
}
