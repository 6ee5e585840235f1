package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class InsertsTest {
  private final Inserts inserts = new Inserts(64);

  @Test
  void aFlagFromAnEarlierLapVouchesForNoLaterInsert() {
    inserts.acknowledge(5);
    assertThat(inserts.isAcknowledged(5 + 64)).isFalse();
    inserts.acknowledge(6 + 64);
    inserts.acknowledge(7);
    assertThat(LongStream.range(0, 200).filter(inserts::isAcknowledged)).containsExactly(70L);
    assertThat(inserts.end()).isEqualTo(71);
    assertThat(inserts.start(71)).isEqualTo(7);
  }

  @Test
  void numbersPastThirtyTwoBitsAreKeptApart() {
    inserts.acknowledge(5_000_000_000L);
    assertThat(inserts.isAcknowledged(5_000_000_000L - (1L << 32))).isFalse();
    assertThat(inserts.takeOldest()).isEqualTo(5_000_000_000L);
  }

  @Test
  void theOldestAreTakenOnceAndGapsNever() {
    List.of(4L, 1L, 40L).forEach(inserts::acknowledge);
    assertThat(LongStream.generate(inserts::takeOldest).limit(4))
        .containsExactly(1L, 4L, 40L, Inserts.NONE);
  }
}
