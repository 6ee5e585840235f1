package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.util.List;

/** A request in a frame. */
final class RequestCodec {
  private static final List<Operation> OPERATIONS = List.of(Operation.values());

  private RequestCodec() {}

  static void put(Call call, Request request, Frame frame) {
    frame.putConstant(request.operation());
    frame.putBytes(request.key());
    frame.putInt(request.limit());
    frame.putInt(request.strongest() ? 1 : 0);
    frame.putInt(request.ttlSeconds());
    frame.putLong(request.timeMillis());
    frame.putLong(request.untilMillis());
    frame.putLong(request.itemId());
    frame.putLong(request.amount());
    if (request.operation() == Operation.APPEND) {
      frame.putBytes(request.item());
    }
    put(request.readFields(), frame);
    Fields written = request.writtenFields();
    put(written, frame);
    if (call.carriesValues()) {
      for (int field = written.from(); field < written.to(); field++) {
        frame.putBytes(request.value(field));
      }
    }
  }

  static Request take(Call call, Frame frame, Request into) {
    into.setOperation(frame.takeConstant(OPERATIONS));
    frame.takeBytes(into.key());
    into.setLimit(frame.takeInt());
    into.setStrongest(frame.takeInt() == 1);
    into.setTtlSeconds(frame.takeInt());
    into.setTimeMillis(frame.takeLong());
    into.setUntilMillis(frame.takeLong());
    into.setItemId(frame.takeLong());
    into.setAmount(frame.takeLong());
    if (into.operation() == Operation.APPEND) {
      frame.takeBytes(into.item());
    }
    into.setReadFields(take(frame, into.readFields()));
    Fields written = take(frame, into.writtenFields());
    into.setWrittenFields(written);
    if (call.carriesValues()) {
      for (int field = written.from(); field < written.to(); field++) {
        frame.takeBytes(into.value(field));
      }
    }
    return into;
  }

  private static void put(Fields fields, Frame frame) {
    frame.putInt(fields.from());
    frame.putInt(fields.to());
  }

  private static Fields take(Frame frame, Fields last) {
    int from = frame.takeInt();
    int to = frame.takeInt();
    return from == last.from() && to == last.to() ? last : new Fields(from, to);
  }
}
