package dev.storebench.engine.statements;

import dev.storebench.workloads.distributions.SplitMix;
import java.util.ArrayList;
import java.util.List;

/**
 * Which ids were written and which were taken, by their hashes. It only ever appends, so no request
 * waits for it to grow. Each time that it has taken in another {@code perLevel} entries it follows
 * half as many ids, the same ones for writes and takes, and so stays small in any trial.
 */
final class IdLog {
  /** In place of a write's origin. */
  static final long TAKEN = Long.MIN_VALUE;

  private static final int CHUNK = 1 << 14;

  interface Visitor {
    void entry(long hash, long origin);
  }

  private final int perLevel;
  private final List<long[]> chunks = new ArrayList<>();
  private int size;

  IdLog(int perLevel) {
    this.perLevel = perLevel;
  }

  /** 64 bits, so that two of a million ids share one in about one trial of 40 million. */
  static long hash(String id) {
    long hash = id.length();
    for (int i = 0; i < id.length(); i++) {
      hash = SplitMix.draw(hash, id.charAt(i));
    }
    return hash;
  }

  synchronized void add(long hash, long origin) {
    if (!follows(hash)) {
      return;
    }
    if (size % CHUNK == 0) {
      chunks.add(new long[2 * CHUNK]);
    }
    long[] chunk = chunks.get(size / CHUNK);
    chunk[2 * (size % CHUNK)] = hash;
    chunk[2 * (size % CHUNK) + 1] = origin;
    size++;
  }

  /** Whether all that was ever added of this id is here. */
  synchronized boolean follows(long hash) {
    return Long.numberOfLeadingZeros(hash) >= size / perLevel;
  }

  /** Visits the entries of the ids that it still follows. */
  synchronized void forEach(Visitor visitor) {
    for (int entry = 0; entry < size; entry++) {
      long[] chunk = chunks.get(entry / CHUNK);
      if (follows(chunk[2 * (entry % CHUNK)])) {
        visitor.entry(chunk[2 * (entry % CHUNK)], chunk[2 * (entry % CHUNK) + 1]);
      }
    }
  }
}
