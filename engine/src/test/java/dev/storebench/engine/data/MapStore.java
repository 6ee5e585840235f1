package dev.storebench.engine.data;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps keys alone. Tests override what they want to go wrong. */
public class MapStore implements Store {
  public final Set<String> keys = ConcurrentHashMap.newKeySet();
  volatile String note;

  @Override
  public void loadItems(List<Request> batch) {
    batch.forEach(request -> keys.add(request.key() + "@" + request.timeMillis()));
  }

  @Override
  public void range(Request request, Reply reply) {
    if (keys.contains(request.key() + "@" + request.timeMillis())) {
      reply.item(request.timeMillis(), 0, new byte[1], 0, 1);
    }
  }

  @Override
  public Optional<String> readNote() {
    return Optional.ofNullable(note);
  }

  @Override
  public void writeNote(String text) {
    note = text;
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    batch.forEach(request -> keys.add(request.key().toString()));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    if (keys.contains(request.key().toString())) {
      reply.record(request.key());
      for (int field = 0; field < request.readFields().to(); field++) {
        reply.field(field, new byte[1]);
      }
    }
  }

  @Override
  public void insert(Request request) throws StoreException {
    keys.add(request.key().toString());
  }

  @Override
  public void scan(Request request, Reply reply) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void upsert(Request request) throws StoreException {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean update(Request request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void delete(Request request) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Profile describe() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void create() throws StoreException {}

  @Override
  public void settle() {}

  @Override
  public void remove() {}

  @Override
  public void close() {}
}
