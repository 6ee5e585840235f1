package dev.storebench.adapters.noop;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/** Reads every byte that it is given, as a driver would, and allocates nothing. */
final class NoopStore implements Store {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] EMPTY = {};

  /**
   * The JIT must compute a digest to compare it with this volatile field. The two all but never
   * match, so threads only read the field, and no cache line moves between them.
   */
  private volatile long bait = 0x5DEECE66D1234567L;

  @Override
  public void create() {}

  @Override
  public void load(List<Request> batch) {
    for (int i = 0; i < batch.size(); i++) {
      insert(batch.get(i));
    }
  }

  @Override
  public void settle() {}

  @Override
  public Profile describe() {
    return new Profile("noop", "none", Durability.NONE, 0, "Nothing is stored.", List.of());
  }

  @Override
  public void read(Request request, Reply reply) {
    consume(digest(request.key()));
    reply.record(request.key());
    for (int field = request.readFields().from(); field < request.readFields().to(); field++) {
      reply.field(field, EMPTY);
    }
  }

  @Override
  public void scan(Request request, Reply reply) {
    read(request, reply);
  }

  @Override
  public void insert(Request request) {
    long digest = digest(request.key()) + request.ttlSeconds();
    Fields fields = request.writtenFields();
    for (int field = fields.from(); field < fields.to(); field++) {
      digest += digest(request.value(field));
    }
    consume(digest);
  }

  @Override
  public void upsert(Request request) {
    insert(request);
  }

  @Override
  public boolean update(Request request) {
    insert(request);
    return true;
  }

  @Override
  public void delete(Request request) {
    consume(digest(request.key()));
  }

  @Override
  public void append(Request request) {
    consume(
        digest(request.key()) + request.timeMillis() + request.itemId() + digest(request.item()));
  }

  @Override
  public void loadItems(List<Request> batch) {
    for (int i = 0; i < batch.size(); i++) {
      append(batch.get(i));
    }
  }

  @Override
  public void range(Request request, Reply reply) {
    consume(digest(request.key()) + request.timeMillis() + request.untilMillis() + request.limit());
  }

  @Override
  public void increment(Request request) {
    consume(digest(request.key()) + request.amount());
  }

  @Override
  public long total(Request request) {
    consume(digest(request.key()));
    return 0;
  }

  @Override
  public boolean pipelines(Operation operation) {
    return true;
  }

  @Override
  public void send(Pipeline pipeline) {
    for (int place = 0; place < pipeline.size(); place++) {
      Request request = pipeline.request(place);
      if (request.operation() == Operation.READ) {
        read(request, pipeline.reply(place));
      } else if (request.operation() == Operation.DELETE) {
        delete(request);
      } else {
        insert(request);
      }
      pipeline.answered(place, true);
    }
  }

  @Override
  public void remove() {}

  @Override
  public void close() {}

  /** A number that depends on every byte of the content, and on no spare byte. */
  static long digest(Bytes bytes) {
    byte[] array = bytes.array();
    int rest = bytes.length() % Long.BYTES;
    int whole = bytes.length() - rest;
    long digest = rest == 0 ? 0 : (long) WORDS.get(array, whole) << (Long.SIZE - Byte.SIZE * rest);
    for (int at = 0; at < whole; at += Long.BYTES) {
      digest += (long) WORDS.get(array, at);
    }
    return digest;
  }

  private void consume(long digest) {
    if (digest == bait) {
      bait = Long.rotateLeft(digest, 17) + 1;
    }
  }
}
