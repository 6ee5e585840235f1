package dev.storebench.adapters.api;

/**
 * Takes a store's answer: {@link #record} for each record found, each followed by its fields, or
 * {@link #item} for each item of a range. The arrays are read during the call only.
 */
public interface Reply {
  /** Starts a record whose key is part of an array. */
  void record(byte[] key, int offset, int length);

  /** Starts a record, usually under the request's own key. */
  default void record(Bytes key) {
    record(key.array(), 0, key.length());
  }

  /** Gives a field of the current record. A field that the store lacks is left out. */
  void field(int field, byte[] value, int offset, int length);

  /** Gives a field whose value is a whole array. */
  default void field(int field, byte[] value) {
    field(field, value, 0, value.length);
  }

  /** Gives an item of a series, whose value is part of an array. */
  void item(long timeMillis, long id, byte[] value, int offset, int length);
}
