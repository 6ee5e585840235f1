package dev.storebench.adapters.api;

/**
 * One request. A worker refills the same instance for each of its requests, so an adapter reads it
 * during the call only, and never changes it.
 */
public final class Request {
  private final Bytes key = new Bytes();
  private final Bytes[] values;
  private Operation operation = Operation.READ;
  private Fields readFields;
  private Fields writtenFields;
  private int limit;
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

  /** The record's key, or the first key of a scan. Keys are ASCII and sort by their bytes. */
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

  /** The most records that a scan returns. */
  public int limit() {
    return limit;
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

  public void setStrongest(boolean strongest) {
    this.strongest = strongest;
  }
}
