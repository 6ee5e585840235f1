package dev.storebench.engine.load;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Checks an answer's keys, fields and items as they come, and keeps none of its values. */
final class AnswerCheck implements Reply {
  private final Bytes laterKey = new Bytes();

  /** For each field, the number of the last record that had it, so that none counts twice. */
  private final long[] seenIn;

  private Bytes askedKey = laterKey;

  /** Whether the last record's key is in {@link #laterKey}, since it was not the one asked for. */
  private boolean movedOn;

  private @Nullable Request rightValues;
  private boolean differs;
  private long recordNumber;
  private int fromField;
  private int toField;
  private int limit;
  private int records;
  private long fields;
  private boolean startsAtKey;
  private boolean startsWithKey;
  private boolean inOrder;
  private long untilMillis;
  private long lastMillis;
  private long lastId;

  AnswerCheck(int fieldCount) {
    seenIn = new long[fieldCount];
  }

  /** Begins the check of the answer to a request. */
  Reply expect(Request request, int mostRecords) {
    askedKey = request.key();
    movedOn = false;
    fromField = request.readFields().from();
    toField = request.readFields().to();
    limit = mostRecords;
    records = 0;
    fields = 0;
    startsAtKey = false;
    startsWithKey = false;
    inOrder = true;
    untilMillis = request.untilMillis();
    lastMillis = request.timeMillis();
    lastId = -1;
    return this;
  }

  @Override
  public void record(byte[] key, int offset, int length) {
    Bytes previousKey = movedOn ? laterKey : askedKey;
    int order =
        key == previousKey.array() && offset == 0 && length == previousKey.length()
            ? 0
            : Arrays.compareUnsigned(
                key, offset, offset + length, previousKey.array(), 0, previousKey.length());
    if (records == 0) {
      int asked = previousKey.length();
      startsWithKey =
          order == 0
              || (length > asked
                  && Arrays.equals(key, offset, offset + asked, previousKey.array(), 0, asked));
    }
    if (records == 0 && order == 0) {
      startsAtKey = true;
    } else {
      inOrder &= order > 0;
      laterKey.set(key, offset, length);
      movedOn = true;
    }
    records++;
    recordNumber++;
  }

  @Override
  public void field(int field, byte[] value, int offset, int length) {
    if (field >= fromField && field < toField && seenIn[field] != recordNumber) {
      seenIn[field] = recordNumber;
      fields++;
      if (rightValues != null) {
        Bytes right = rightValues.value(field);
        differs |= !Arrays.equals(value, offset, offset + length, right.array(), 0, right.length());
      }
    }
  }

  @Override
  public void item(long timeMillis, long id, byte[] value, int offset, int length) {
    inOrder &=
        timeMillis < untilMillis
            && (timeMillis > lastMillis || (timeMillis == lastMillis && id > lastId));
    lastMillis = timeMillis;
    lastId = id;
    records++;
  }

  /** After a scan in the order of a hash, of which only the count and the fields can be judged. */
  void acceptAnyKeys() {
    inOrder = true;
    startsAtKey = records > 0;
  }

  /** Until {@link #stopComparing}, fields must have the values that are in this request. */
  void compareWith(Request request) {
    rightValues = request;
    differs = false;
  }

  /** Returns whether they had. */
  boolean stopComparing() {
    rightValues = null;
    return !differs;
  }

  /** The records, or the items. */
  int records() {
    return records;
  }

  boolean startsAtKey() {
    return startsAtKey;
  }

  /** Whether the first record's key begins with the request's. */
  boolean startsWithKey() {
    return startsWithKey;
  }

  boolean inOrderAndWithinLimit() {
    return inOrder && records <= limit;
  }

  boolean hasAllFields() {
    return fields == (long) records * (toField - fromField);
  }
}
