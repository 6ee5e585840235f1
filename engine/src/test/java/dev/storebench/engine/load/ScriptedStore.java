package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import java.util.List;

/** A store that holds every record, and takes as long over each request as its script says. */
final class ScriptedStore implements Store {
  /** Sleeps or throws, and returns whether the record is there. */
  interface Script {
    boolean serve(Clock clock, Request request) throws StoreException;

    /** Comes before the requests of a pipeline are served, one after the other. */
    default void begin(Clock clock, int size) throws StoreException {}
  }

  private static final byte[] VALUE = {1};

  private final Clock clock;
  private final Script script;
  private final boolean overlaps;

  ScriptedStore(Clock clock, Script script, boolean overlaps) {
    this.overlaps = overlaps;
    this.clock = clock;
    this.script = script;
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    if (script.serve(clock, request)) {
      reply.record(request.key());
      for (int field = request.readFields().from(); field < request.readFields().to(); field++) {
        reply.field(field, VALUE);
      }
    }
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    read(request, reply);
  }

  @Override
  public void insert(Request request) throws StoreException {
    script.serve(clock, request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    script.serve(clock, request);
  }

  @Override
  public boolean update(Request request) throws StoreException {
    return script.serve(clock, request);
  }

  @Override
  public void delete(Request request) throws StoreException {
    script.serve(clock, request);
  }

  @Override
  public boolean pipelines(Operation operation) {
    return true;
  }

  @Override
  public void send(Pipeline pipeline) throws StoreException {
    script.begin(clock, pipeline.size());
    for (int place = 0; place < pipeline.size(); place++) {
      Request request = pipeline.request(place);
      try {
        if (request.operation() == Operation.READ) {
          read(request, pipeline.reply(place));
          pipeline.answered(place, true);
        } else {
          pipeline.answered(place, update(request));
        }
      } catch (StoreException e) {
        pipeline.failed(place, e);
      }
    }
  }

  @Override
  public void create() {}

  @Override
  public void load(List<Request> batch) {}

  @Override
  public void settle() {}

  @Override
  public Profile describe() {
    return new Profile("script", "none", null, null, "Nothing.", List.of());
  }

  @Override
  public void remove() {}

  @Override
  public boolean overlapsRequests() {
    return overlaps;
  }

  @Override
  public void close() {}
}
