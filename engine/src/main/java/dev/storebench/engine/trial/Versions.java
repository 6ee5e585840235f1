package dev.storebench.engine.trial;

import java.util.Arrays;
import java.util.OptionalLong;

/**
 * What is known of the writes to a few records, and from that, whether a read was stale. Versions
 * are numbered from 0 and dealt to the records in turn.
 *
 * <p>A write takes effect some time after it is sent, and an unanswered one may do so at any time.
 * So one version is certainly older than another only if it was acknowledged, or seen by a read,
 * before the other was sent. Callers take a start before the call and an end after it; then a
 * thread that is held up can hide a stale read, but never invent one.
 */
final class Versions {
  /** What a read returns for a record that is absent. */
  static final int NONE = -1;

  private static final long NEVER = Long.MAX_VALUE;

  private final int records;
  private final long[] sentNanos;
  private final long[] acknowledgedNanos;

  /** The earliest time by which each version had surely taken effect. */
  private final long[] effectiveNanos;

  private int newest = NONE;

  Versions(int records, int versions) {
    this.records = records;
    sentNanos = new long[versions];
    Arrays.fill(sentNanos, NEVER);
    acknowledgedNanos = sentNanos.clone();
    effectiveNanos = sentNanos.clone();
  }

  synchronized void sent(int version, long startNanos) {
    sentNanos[version] = startNanos;
    newest = Math.max(newest, version);
  }

  synchronized void acknowledged(int version, long endNanos) {
    acknowledgedNanos[version] = endNanos;
    effectiveNanos[version] = Math.min(effectiveNanos[version], endNanos);
  }

  /** Whether this version was ever sent to this record. */
  synchronized boolean wasSent(int record, long version) {
    return version >= 0
        && version <= newest
        && version % records == record
        && sentNanos[(int) version] != NEVER;
  }

  /**
   * Takes a read's answer. If it was stale, returns for how long a newer version had been
   * acknowledged when the read began.
   */
  synchronized OptionalLong read(int record, int version, long startNanos, long endNanos) {
    long knownNanos = Long.MIN_VALUE;
    if (version != NONE) {
      effectiveNanos[version] = Math.min(effectiveNanos[version], endNanos);
      knownNanos = effectiveNanos[version];
    }
    long replacedNanos = startNanos;
    for (int next = version == NONE ? record : version + records; next <= newest; next += records) {
      if (sentNanos[next] > knownNanos) {
        replacedNanos = Math.min(replacedNanos, acknowledgedNanos[next]);
      }
    }
    return replacedNanos < startNanos
        ? OptionalLong.of(startNanos - replacedNanos)
        : OptionalLong.empty();
  }
}
