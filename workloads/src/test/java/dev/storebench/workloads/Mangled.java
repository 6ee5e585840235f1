package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.storebench.config.InputException;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.assertj.core.api.ThrowingConsumer;

/** Seeded changes to the words of a text. {@code -Drounds=N} tries more of them. */
public final class Mangled {
  private static final int ROUNDS = Integer.getInteger("rounds", 200);
  private static final Pattern WORD = Pattern.compile("[\\w.%-]+");
  private static final List<String> STRANGE =
      List.of(
          ("|0|1|-1|7|0.5|1.125|1,024|1e-99|1e99|100%|0%|1ms|36500d|NaN|2147483648|9223372036"
                  + "|-9223372036|9223372036854775807|[]|{}|\"|,|\n|é|$${A}")
              .split("\\|", -1));

  private Mangled() {}

  /** The check must pass on the text. On each change it must pass, or refuse it as bad input. */
  public static void refusedOr(String whole, ThrowingConsumer<String> check) {
    assertThatCode(() -> check.acceptThrows(whole)).doesNotThrowAnyException();
    Random random = new Random(1);
    int taken = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String once = changed(whole, random);
      String text = random.nextBoolean() ? once : changed(once, random);
      Throwable thrown = catchThrowable(() -> check.acceptThrows(text));
      if (thrown == null) {
        taken++;
      } else if (!(thrown instanceof InputException)) {
        throw new AssertionError(text, thrown);
      }
    }
    assertThat(taken).as("changes that were taken").isBetween(ROUNDS / 50, ROUNDS - 1);
  }

  /** One word gives way to a strange one, or to another of the text. */
  private static String changed(String text, Random random) {
    List<MatchResult> words = WORD.matcher(text).results().toList();
    MatchResult word = words.get(random.nextInt(words.size()));
    String other =
        random.nextInt(3) == 0
            ? words.get(random.nextInt(words.size())).group()
            : STRANGE.get(random.nextInt(STRANGE.size()));
    return text.substring(0, word.start()) + other + text.substring(word.end());
  }
}
