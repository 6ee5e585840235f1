package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Two records: the even versions go to record 0, and the odd ones to record 1. */
class VersionsTest {
  private final Versions versions = new Versions(2, 10);

  @Test
  void ageCountsFromTheFirstAcknowledgementOfANewerVersion() {
    write(0, 10, 20);
    write(2, 30, 40);
    write(4, 50, 60);
    assertThat(versions.read(0, 0, 100, 110)).hasValue(60);
    assertThat(versions.read(0, 2, 100, 110)).hasValue(40);
    assertThat(versions.read(0, 4, 100, 110)).isEmpty();
  }

  @Test
  void absenceIsStaleOnceAWriteToThatRecordIsAcknowledged() {
    write(0, 10, 20);
    assertThat(versions.read(0, Versions.NONE, 25, 26)).hasValue(5);
    assertThat(versions.read(1, Versions.NONE, 25, 26)).isEmpty();
  }

  @Test
  void readThatBeganBeforeTheAcknowledgementIsNotStale() {
    write(0, 10, 20);
    write(2, 30, 40);
    assertThat(versions.read(0, 0, 39, 500)).isEmpty();
    assertThat(versions.read(0, 0, 40, 500)).isEmpty();
    assertThat(versions.read(0, 0, 41, 500)).hasValue(1);
  }

  @Test
  void writesThatOverlapMayTakeEffectInEitherOrder() {
    write(0, 10, 35);
    write(2, 30, 32);
    assertThat(versions.read(0, 0, 100, 110)).isEmpty();
  }

  @Test
  void unansweredWriteMakesNoReadStale() {
    write(0, 10, 20);
    versions.sent(2, 30);
    assertThat(versions.read(0, 0, 100, 110)).isEmpty();
  }

  @Test
  void unansweredWriteMayLandLateButOnlyOnce() {
    versions.sent(0, 10);
    write(2, 30, 40);
    assertThat(versions.read(0, 0, 100, 110)).isEmpty();
    write(4, 120, 130);
    assertThat(versions.read(0, 0, 150, 160)).hasValue(20);
  }

  @Test
  void valueThatWasNeverSentToARecordIsNoVersionOfIt() {
    write(2, 10, 20);
    assertThat(versions.wasSent(0, 2)).isTrue();
    assertThat(versions.wasSent(1, 2)).isFalse();
    assertThat(versions.wasSent(0, 0)).isFalse();
    assertThat(versions.wasSent(0, 1L << 40)).isFalse();
  }

  private void write(int version, long sentNanos, long acknowledgedNanos) {
    versions.sent(version, sentNanos);
    versions.acknowledged(version, acknowledgedNanos);
  }
}
