package dev.storebench.engine.load;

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
