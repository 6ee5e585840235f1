package dev.storebench.faults.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClockLeadTest {
  @Test
  void theQuickestReadingGivesTheLead() throws IOException {
    // Five round trips. The third takes 2 ms, and its middle is 100.001 s.
    Iterator<Instant> local =
        Stream.of(0, 50, 1000, 1040, 100_000, 100_002, 200_000, 200_030, 300_000, 300_090)
            .map(Instant::ofEpochMilli)
            .iterator();
    Iterator<String> remote =
        List.of("9.000000000", "9.000000000", "97.501000000", "9.000000000", "9.000000000")
            .iterator();

    assertThat(ClockLead.of(() -> List.of(remote.next()), local::next))
        .contains(Duration.ofMillis(-2500));
  }

  @Test
  void aClockWithoutFractionsGivesNone() throws IOException {
    assertThat(ClockLead.of(() -> List.of("1700000000.%N"), Instant::now)).isEmpty();
  }
}
