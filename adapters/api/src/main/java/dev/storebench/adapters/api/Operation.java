package dev.storebench.adapters.api;

import java.util.Locale;

/** What a request asks of a store. */
public enum Operation {
  READ(false),
  INSERT(true),
  UPDATE(true),
  UPSERT(true),
  DELETE(true),
  SCAN(false),
  /** A read and then an update, timed as one request. As in YCSB, it is not atomic. */
  READ_MODIFY_WRITE(true);

  private final boolean writes;

  Operation(boolean writes) {
    this.writes = writes;
  }

  /** Whether it changes data. Recovery is judged apart for reads and for writes. */
  public boolean writes() {
    return writes;
  }

  /** The name in workloads and results, such as {@code read-modify-write}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
