package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Operation;

/**
 * Tells, row by row, where each key's record comes from. It must have been there before the trace
 * if a read finds it, or an update changes it, before any row writes or deletes it.
 */
final class Origins {
  /** What a row shows. */
  enum Sign {
    NOTHING,
    /** Its record must be loaded. */
    LOADED,
    /** It makes a record that was not there. */
    MADE,
    /** It asks for a record that is not loaded, and so may find none. */
    MAY_MISS
  }

  private static final int THERE_BEFORE = 1;
  private static final int NOT_THERE_BEFORE = 2;

  private final KeyTable keys;
  private final boolean zeroIsMiss;

  Origins(KeyTable keys, boolean zeroIsMiss) {
    this.keys = keys;
    this.zeroIsMiss = zeroIsMiss;
  }

  Sign of(Row row, long hash) {
    if (!keys.covers(hash)) {
      return Sign.NOTHING;
    }
    if (zeroIsMiss && row.readsNoBytes()) {
      return Sign.MAY_MISS;
    }
    boolean needsRecord = row.operation == Operation.READ || row.operation == Operation.UPDATE;
    int known = keys.get(hash);
    if (known != 0) {
      return needsRecord && known == NOT_THERE_BEFORE ? Sign.MAY_MISS : Sign.NOTHING;
    }
    keys.put(hash, needsRecord ? THERE_BEFORE : NOT_THERE_BEFORE);
    if (needsRecord) {
      return Sign.LOADED;
    }
    return row.operation == Operation.UPSERT ? Sign.MADE : Sign.NOTHING;
  }
}
