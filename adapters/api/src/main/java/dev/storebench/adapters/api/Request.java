package dev.storebench.adapters.api;

/**
 * One request. A worker refills the same instance for each of its requests, so an adapter reads it
 * during the call only, and never changes it.
 */
public final class Request {
  private final Bytes key = new Bytes();
  private final Bytes item = new Bytes();
  private final Bytes[] values;
  private Operation operation = Operation.READ;
  private Fields readFields;
  private Fields writtenFields;
  private int limit;
  private int ttlSeconds;
  private long timeMillis;
  private long untilMillis;
  private long itemId;
  private long amount;
  private boolean strongest;

  /** A request on records of this layout, at first a read of all fields. */
  public Request(Layout layout) {
    values = new Bytes[layout.fields().size()];
    for (int field = 0; field < values.length; field++) {
      values[field] = new Bytes();
    }
    readFields = new Fields(0, values.length);
    writtenFields = readFields;
  }

  public Operation operation() {
    return operation;
  }

  /**
   * The key of a record, series or counter, or the first key of a scan. Keys are ASCII and sort by
   * their bytes.
   */
  public Bytes key() {
    return key;
  }

  /** The fields that a read or a scan returns. */
  public Fields readFields() {
    return readFields;
  }

  /** The fields that a write carries. Inserts, upserts and loads carry all. */
  public Fields writtenFields() {
    return writtenFields;
  }

  /** The new value of one of the {@link #writtenFields()}: arbitrary bytes. */
  public Bytes value(int field) {
    return values[field];
  }

  /** The most records that a scan returns, or items that a range does. */
  public int limit() {
    return limit;
  }

  /**
   * How long after an insert, upsert or load the record is gone; 0 for never. An update leaves a
   * record's expiry as it is, and has this only for stores that must give one to what they write.
   */
  public int ttlSeconds() {
    return ttlSeconds;
  }

  /** An item's time, or the first time of a range: milliseconds since 1970, below 2^47. */
  public long timeMillis() {
    return timeMillis;
  }

  /** The first time after a range. */
  public long untilMillis() {
    return untilMillis;
  }

  /** Tells apart the items of one series that share a time. Never negative. */
  public long itemId() {
    return itemId;
  }

  /** The value of an appended item: arbitrary bytes. */
  public Bytes item() {
    return item;
  }

  /** What an increment adds: 1 or more. */
  public long amount() {
    return amount;
  }

  /** Whether a read must see every acknowledged write, whatever the store's read settings. */
  public boolean strongest() {
    return strongest;
  }

  public void setOperation(Operation operation) {
    this.operation = operation;
  }

  public void setReadFields(Fields fields) {
    readFields = fields;
  }

  public void setWrittenFields(Fields fields) {
    writtenFields = fields;
  }

  public void setLimit(int limit) {
    this.limit = limit;
  }

  public void setTtlSeconds(int ttlSeconds) {
    this.ttlSeconds = ttlSeconds;
  }

  public void setTimeMillis(long timeMillis) {
    this.timeMillis = timeMillis;
  }

  public void setUntilMillis(long untilMillis) {
    this.untilMillis = untilMillis;
  }

  public void setItemId(long itemId) {
    this.itemId = itemId;
  }

  public void setAmount(long amount) {
    this.amount = amount;
  }

  public void setStrongest(boolean strongest) {
    this.strongest = strongest;
  }
}
