package dev.storebench.results.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Sample;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class UsageLineTest {
  private static final Meter FULL = new Meter("nöde-1", 0L, 20L, 3L, 4L, 5L, 6L, 7L);
  private static final Meter BARE = new Meter("", null, null, null, null, null, null, null);

  @Test
  void samplesAreReadAsJacksonReadsThem() throws IOException {
    Sample.Disks disks = new Sample.Disks(11, 12, 999_999_999_999_999_999L);
    check(new Sample(1, 8L, 9L, disks, 10L, FULL, List.of(BARE, FULL)), UsageLine::sample);
    check(new Sample(0, null, null, null, null, BARE, List.of()), UsageLine::sample);
  }

  @Test
  void accountsAreReadAsJacksonReadsThem() throws IOException {
    List<Account.Server> servers =
        List.of(
            new Account.Server(FULL, 8L, 9L, 10L, true, "a [note]"),
            new Account.Server(BARE, null, null, null, false, ""));
    check(new Account(1, servers), UsageLine::account);
  }

  /** The line itself takes the short cut, and no change of one character is misread. */
  private static void check(Object written, Function<String, @Nullable Object> shortCut)
      throws IOException {
    String line = Json.MAPPER.writeValueAsString(written);
    assertThat(shortCut.apply(line)).isEqualTo(written);
    for (int at = 0; at <= line.length(); at++) {
      for (String put : List.of("", "0", "9", "-", ".", ",", "\"", "\\", "\t", "]", "}", "n")) {
        for (int end : List.of(at, Math.min(at + 1, line.length()))) {
          String changed = line.substring(0, at) + put + line.substring(end);
          Object read = shortCut.apply(changed);
          if (read != null) {
            assertThat(read).as(changed).isEqualTo(Json.parse(changed, written.getClass()));
          }
        }
      }
    }
  }
}
