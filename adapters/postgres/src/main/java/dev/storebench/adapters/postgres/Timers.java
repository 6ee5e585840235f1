package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.SettingException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What Patroni is asked for. Its rule is that a loop and two retries fit into the ttl. */
record Timers(long ttlSeconds, long loopWaitSeconds, long retryTimeoutSeconds) {
  static final String RECONNECT = "wal_retrieve_retry_interval";

  private static final Duration USUAL_TTL = Duration.ofSeconds(30);

  /** Patroni does not try for the leader's key with less than a second of this left. */
  private static final long LEAST_RETRY_SECONDS = 2;

  private static final long LEAST_TTL_SECONDS = 1 + 2 * LEAST_RETRY_SECONDS;

  /** In the proportions of Patroni's defaults, as far as whole seconds allow. */
  static Timers of(@Nullable Duration failureTimeout) {
    Duration ttl = failureTimeout == null ? USUAL_TTL : failureTimeout;
    long seconds = ttl.toSeconds();
    if (seconds < LEAST_TTL_SECONDS || !ttl.equals(Duration.ofSeconds(seconds))) {
      throw new SettingException(
          "failure-timeout",
          "this becomes Patroni's ttl; write whole seconds, " + LEAST_TTL_SECONDS + "s or more");
    }
    long retry = Math.max(LEAST_RETRY_SECONDS, seconds / 3);
    return new Timers(seconds, Math.min(seconds / 3, seconds - 2 * retry), retry);
  }

  /**
   * PostgreSQL's own 5 s, and less under a short ttl. A standby often reaches a new primary before
   * its slot is there, and synchronous writes wait for its next try.
   */
  long reconnectMillis() {
    return Math.min(ttlSeconds, USUAL_TTL.toSeconds()) * 5000 / USUAL_TTL.toSeconds();
  }
}
