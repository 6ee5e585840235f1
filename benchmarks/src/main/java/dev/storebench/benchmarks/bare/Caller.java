package dev.storebench.benchmarks.bare;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.RequestStream;
import java.nio.ByteBuffer;

/** Goes round requests that were drawn in advance, so that making them costs the peer nothing. */
public final class Caller {
  private static final int CALLS = 1 << 15;

  private final Call[] ring = new Call[CALLS];
  private final Driver.Calls calls;
  private long made;

  public Caller(Stock stock, Driver driver, int thread) throws Exception {
    Cursor cursor = new RequestStream(stock.data(), 1, thread + 1).cursor();
    Request request = new Request(stock.data().workload().layout());
    for (int i = 0; i < CALLS; i++) {
      cursor.fill(i, request);
      String key = request.key().toString();
      if (request.operation() == Operation.READ) {
        ring[i] = new Call(key, Call.ALL, new byte[0]);
      } else {
        int field = request.writtenFields().from();
        ring[i] = new Call(key, field, request.value(field).toArray());
      }
    }
    calls = driver.connect();
  }

  public void next() throws Exception {
    Call call = ring[(int) made++ & (CALLS - 1)];
    boolean found;
    if (call.field == Call.ALL) {
      found = calls.read(call);
    } else {
      // SQLite and MongoDB skip a write that changes nothing.
      ByteBuffer.wrap(call.value).putLong(0, made);
      found = calls.update(call);
    }
    if (!found) {
      throw new IllegalStateException(call.text + " is not in the store");
    }
  }
}
