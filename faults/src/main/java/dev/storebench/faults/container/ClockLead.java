package dev.storebench.faults.container;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** An engine in a virtual machine, or on another one, has a clock of its own. */
final class ClockLead {
  private static final int TRIES = 5;

  /** Prints the seconds since 1970, with nine decimals. */
  interface Remote {
    List<String> read() throws IOException;
  }

  private ClockLead() {}

  /** From the quickest of a few readings, and so within half of that one's round trip. */
  static Optional<Duration> of(Remote remote, Supplier<Instant> local) throws IOException {
    NavigableMap<Duration, Duration> byRoundTrip = new TreeMap<>();
    for (int tries = 0; tries < TRIES; tries++) {
      Instant asked = local.get();
      String text = String.join("", remote.read());
      Duration roundTrip = Duration.between(asked, local.get());
      if (!text.matches("\\d+\\.\\d{9}")) {
        return Optional.empty();
      }
      Instant there = Instant.EPOCH.plus(Duration.parse("PT" + text + "S"));
      byRoundTrip.put(roundTrip, Duration.between(asked.plus(roundTrip.dividedBy(2)), there));
    }
    return Optional.of(byRoundTrip.firstEntry().getValue());
  }
}
