package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.SettingException;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Cassandra's failure detector in seconds. It convicts a peer whose silence exceeds {@code
 * phi_convict_threshold} times ln 10 times the mean gap between heartbeats, which is about 1 s.
 */
final class Conviction {
  private static final double SECONDS_A_PHI = Math.log(10);
  private static final double USUAL_PHI = 8;

  /** Cassandra starts only with a threshold from 5 to 16. */
  private static final Duration LEAST = Duration.ofSeconds(12);

  private static final Duration MOST = Duration.ofSeconds(36);

  private Conviction() {}

  /** The threshold for a suite's {@code failure-timeout}, or Cassandra's default without one. */
  static double threshold(@Nullable Duration silence) {
    if (silence == null) {
      return USUAL_PHI;
    }
    if (silence.compareTo(LEAST) < 0 || silence.compareTo(MOST) > 0) {
      throw new SettingException(
          "failure-timeout",
          "Cassandra takes a phi_convict_threshold only from 5 to 16; write 12s to 36s");
    }
    return Math.round(silence.toMillis() / SECONDS_A_PHI / 10) / 100.0;
  }

  static String describe(double threshold) {
    return String.format(
        Locale.ROOT, "%s (about %.0f s of silence)", threshold, threshold * SECONDS_A_PHI);
  }
}
