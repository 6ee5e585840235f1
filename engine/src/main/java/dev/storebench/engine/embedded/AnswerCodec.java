package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.StoreException;
import java.util.List;

/**
 * An answer in a frame: tagged keys, fields and items as the store gives them, an end tag, the
 * {@link Answer}, and then either the nanoseconds spent in the store or the error. A profile or a
 * counter's total follows those.
 */
final class AnswerCodec implements Reply {
  private static final List<Answer> ANSWERS = List.of(Answer.values());

  // A field's tag is its number.
  private static final int RECORD = -1;
  private static final int END = -2;
  private static final int ITEM = -3;

  private final Frame frame;

  /** Puts what a store replies into the frame. */
  AnswerCodec(Frame frame) {
    this.frame = frame;
  }

  @Override
  public void record(byte[] key, int offset, int length) {
    frame.putInt(RECORD);
    frame.putBytes(key, offset, length);
  }

  @Override
  public void field(int field, byte[] value, int offset, int length) {
    frame.putInt(field);
    frame.putBytes(value, offset, length);
  }

  @Override
  public void item(long timeMillis, long id, byte[] value, int offset, int length) {
    frame.putInt(ITEM);
    frame.putBytes(value, offset, length);
    frame.putLong(timeMillis);
    frame.putLong(id);
  }

  void end(Answer answer, long storeNanos) {
    frame.putInt(END);
    frame.putConstant(answer);
    frame.putLong(storeNanos);
  }

  /** Replaces whatever was replied with the error. */
  void fail(StoreException error) {
    frame.begin();
    frame.putInt(END);
    frame.putConstant(error.mayHaveTakenEffect() ? Answer.UNKNOWN : Answer.FAILED);
    frame.putText(error.errorClass());
    frame.putText(error.getMessage());
  }

  /** Replays the records, or throws the store's error. The time in the store is left to take. */
  static Answer take(Frame frame, Reply reply) throws StoreException {
    for (int tag = frame.takeInt(); tag != END; tag = frame.takeInt()) {
      int length = frame.takeInt();
      int offset = frame.skip(length);
      if (tag == RECORD) {
        reply.record(frame.array(), offset, length);
      } else if (tag == ITEM) {
        reply.item(frame.takeLong(), frame.takeLong(), frame.array(), offset, length);
      } else {
        reply.field(tag, frame.array(), offset, length);
      }
    }
    Answer answer = frame.takeConstant(ANSWERS);
    return switch (answer) {
      case DONE, ABSENT -> answer;
      case FAILED -> throw StoreException.failed(frame.takeText(), frame.takeText(), null);
      case UNKNOWN -> throw StoreException.unknown(frame.takeText(), frame.takeText(), null);
    };
  }
}
