package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Bytes;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeySizeTest {
  private static final long KEPT = 1_800_000_000_000L << 20;

  @ParameterizedTest
  @ValueSource(ints = {12, 13, 19, 20, 21, 22, 23, 96, 1000})
  void keysHaveTheirSizeAndAreDistinctAtEveryMagnitude(int size) {
    for (String order : List.of("hashed", "ordered")) {
      DataSet data = data("{size: %d, order: %s}".formatted(size, order));
      List<String> keys =
          LongStream.of(0, 1L << 32, KEPT, 1L << 62, Long.MAX_VALUE - 999)
              .flatMap(first -> LongStream.rangeClosed(first, first + 999))
              .mapToObj(number -> key(data, number))
              .toList();
      assertThat(Set.copyOf(keys)).hasSize(5000);
      assertThat(keys)
          .allMatch(Pattern.compile("u[0-9A-Za-z]{" + (size - 1) + "}").asMatchPredicate());
      assertThat(keys.equals(keys.stream().sorted().toList())).isEqualTo(order.equals("ordered"));
    }
  }

  @Test
  void aKeyKeepsAsMuchOfUserAsFits() {
    assertThat(key(data("{size: 12, order: ordered}"), 62 * 10 + 61)).isEqualTo("u000000000Az");
    assertThat(key(data("{size: 20, order: ordered}"), Long.MAX_VALUE))
        .isEqualTo("u9223372036854775807");
    assertThat(key(data("{size: 24, order: ordered}"), 7)).isEqualTo("user00000000000000000007");
  }

  @Test
  void keysSpellTheirNumberAsTheJdkDoes() {
    DataSet data = data("{order: ordered}");
    // Every group of four digits, in every place, and then numbers of every length.
    LongStream groups = LongStream.range(0, 10_000).map(four -> four * 1_0001_0001_0001L);
    LongStream lengths =
        new SplittableRandom(1).longs(20_000).map(bits -> bits >>> (1 + (bits & 62)));
    LongStream edges =
        LongStream.iterate(10, power -> power * 10)
            .limit(18)
            .flatMap(n -> LongStream.of(n - 1, n, Long.MAX_VALUE));
    LongStream.concat(LongStream.concat(groups, lengths), edges)
        .forEach(number -> assertThat(key(data, number)).isEqualTo("user" + number));
  }

  @Test
  void dataWithOtherKeysIsOtherData() {
    assertThat(data("{size: 20}").definition()).isNotEqualTo(data("{size: 21}").definition());
  }

  private static DataSet data(String keys) {
    return new DataSet(Readings.workload("{mix: {read: 1}, keys: " + keys + "}"), 1, 1);
  }

  private static String key(DataSet data, long number) {
    Bytes key = new Bytes();
    data.key(number, key);
    return key.toString();
  }
}
