package dev.storebench.adapters.api;

import java.util.Locale;

/** What a request asks of a store. */
public enum Operation {
  READ(Family.RECORDS, false),
  INSERT(Family.RECORDS, true),
  UPDATE(Family.RECORDS, true),
  UPSERT(Family.RECORDS, true),
  DELETE(Family.RECORDS, true),
  SCAN(Family.RECORDS, false),
  /** A read and then an update, timed as one request. As in YCSB, it is not atomic. */
  READ_MODIFY_WRITE(Family.RECORDS, true),
  APPEND(Family.SERIES, true),
  RANGE(Family.SERIES, false),
  INCREMENT(Family.COUNTERS, true),
  TOTAL(Family.COUNTERS, false);

  /** The kinds of data. Each has keys of its own: a record and a counter may share a name. */
  public enum Family {
    RECORDS,
    SERIES,
    COUNTERS
  }

  private final Family family;
  private final boolean writes;

  Operation(Family family, boolean writes) {
    this.family = family;
    this.writes = writes;
  }

  public Family family() {
    return family;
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
