package dev.storebench.workloads.trace;

import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A small number for each key of a trace, in bounded memory. Keys are dealt into parts by their
 * hash. When the table is full it gives up its last part, which a further pass over the trace must
 * then take. It compares 60 bits of a hash, so among 50 million keys the chance that any two are
 * taken for one is 1 in 900.
 */
public final class KeyTable {
  public static final int PARTS = 4096;
  public static final int MOST_VALUE = 0xffff;

  /** 192 MB, or about 17 million keys. */
  static final long SLOTS = 24 << 20;

  private static final int VALUE_BITS = 16;
  private static final long[] UNUSED = {};

  private final long[][] parts = new long[PARTS][];
  private final int[] sizes = new int[PARTS];
  private final long mostSlots;
  private final int from;
  private int to = PARTS;
  private long slots;

  /** A table for the parts from this one on. */
  public KeyTable(int from) {
    this(from, PARTS, SLOTS);
  }

  KeyTable(int from, int to, long mostSlots) {
    this.from = from;
    this.to = to;
    this.mostSlots = mostSlots;
    Arrays.fill(parts, UNUSED);
  }

  public static int part(long hash) {
    return (int) (hash >>> 52);
  }

  /** The first part that it has given up, or {@link #PARTS}. */
  public int end() {
    return to;
  }

  public boolean covers(long hash) {
    return part(hash) >= from && part(hash) < to;
  }

  /** 0 for a key that has no number. */
  public int get(long hash) {
    long[] part = parts[part(hash)];
    return part.length == 0 ? 0 : (int) part[slot(part, hash << VALUE_BITS)] & MOST_VALUE;
  }

  /** Gives a key that it covers a number from 1 to {@link #MOST_VALUE}. */
  public void put(long hash, int value) {
    int number = part(hash);
    if (sizes[number] >= parts[number].length * 0.8) {
      grow(number);
    }
    long[] part = parts[number];
    int slot = slot(part, hash << VALUE_BITS);
    sizes[number] += part[slot] == 0 ? 1 : 0;
    part[slot] = hash << VALUE_BITS | value;
    while (slots > mostSlots && to > from + 1) {
      slots -= parts[--to].length;
      parts[to] = UNUSED;
    }
  }

  /** Hands over the number of each key that it covers. */
  public void forEach(IntConsumer action) {
    for (long[] part : parts) {
      for (long entry : part) {
        if (entry != 0) {
          action.accept((int) entry & MOST_VALUE);
        }
      }
    }
  }

  private void grow(int number) {
    long[] old = parts[number];
    long[] larger = new long[Math.max(8, old.length + old.length / 3)];
    for (long entry : old) {
      if (entry != 0) {
        larger[slot(larger, entry & ~(long) MOST_VALUE)] = entry;
      }
    }
    parts[number] = larger;
    slots += larger.length - old.length;
  }

  private static int slot(long[] part, long mark) {
    int slot = (int) (((mark >>> 32) * part.length) >>> 32);
    while (part[slot] != 0 && (part[slot] & ~(long) MOST_VALUE) != mark) {
      slot = slot + 1 == part.length ? 0 : slot + 1;
    }
    return slot;
  }
}
