package com.example;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.util.List;
import java.util.function.Supplier;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.MVStoreException;

/** H2's MVStore. A record is an array of fields, in one sorted map. */
public final class MvStoreAdapter implements Adapter {
  public String type() {
    return "mvstore";
  }

  public String description() {
    return "H2's MVStore, embedded";
  }

  public Kind kind() {
    return Kind.EMBEDDED;
  }

  public void check(StoreSettings settings) {
    if (!settings.server().isEmpty() || !settings.client().isEmpty()) {
      String key = settings.server().isEmpty() ? "client" : "server";
      throw new SettingException(key, "this adapter passes no options on; remove them");
    }
  }

  public Store open(Target target) {
    MVStore.Builder builder = new MVStore.Builder().fileName(target.location() + "/data.mv");
    builder.cacheSize((int) (target.settings().memoryBytes() >> 22)); // A quarter, in MB.
    Durability durability = target.settings().durability();
    MVStore file = (durability == Durability.NONE ? builder : builder.autoCommitDisabled()).open();
    return new Open(file, file.openMap(target.namespace()), durability);
  }

  private record Open(MVStore file, MVMap<String, byte[][]> map, Durability durability)
      implements Store {
    public void create() {}

    public void load(List<Request> batch) {
      batch.forEach(request -> map.put(request.key().toString(), written(request, null)));
    }

    public void settle() {
      file.commit();
      file.sync();
    }

    public Profile describe() {
      String name = "MVStore " + MVStore.class.getPackage().getImplementationVersion();
      String promise =
          switch (durability) {
            case SYNC -> "Each write is committed and synced.";
            case ASYNC -> "Each write is committed, but not synced.";
            case NONE -> "Writes are committed in the background, so a crash loses the last.";
          };
      var delay = new Profile.Setting("autoCommitDelay", file.getAutoCommitDelay() + " ms");
      return new Profile(name, name, durability, 1, promise, List.of(delay));
    }

    public void read(Request request, Reply reply) throws StoreException {
      String key = request.key().toString();
      answer(key, call(() -> map.get(key), false), request, reply);
    }

    public void scan(Request request, Reply reply) throws StoreException {
      var cursor = call(() -> map.cursor(request.key().toString()), false);
      for (int left = request.limit(); left > 0 && cursor.hasNext(); left--) {
        answer(cursor.next(), cursor.getValue(), request, reply);
      }
    }

    public void insert(Request request) throws StoreException {
      upsert(request);
    }

    public void upsert(Request request) throws StoreException {
      call(() -> map.put(request.key().toString(), written(request, null)), true);
    }

    public boolean update(Request request) throws StoreException {
      String key = request.key().toString();
      return call(() -> map.computeIfPresent(key, (k, old) -> written(request, old)), true) != null;
    }

    public void delete(Request request) throws StoreException {
      call(() -> map.remove(request.key().toString()), true);
    }

    public void remove() {
      map.clear();
    }

    public void close() {
      file.close();
    }

    private <T> T call(Supplier<T> work, boolean writes) throws StoreException {
      if (file.isClosed()) {
        throw StoreException.failed("closed", "the store is closed", null);
      }
      try {
        T result = work.get();
        if (writes && durability == Durability.SYNC) {
          settle();
        } else if (writes && durability == Durability.ASYNC) {
          file.commit();
        }
        return result;
      } catch (MVStoreException e) {
        throw StoreException.unknown("mvstore", e.getMessage(), e);
      }
    }

    private static byte[][] written(Request request, byte[][] old) {
      byte[][] row = old == null ? new byte[request.writtenFields().to()][] : old.clone();
      for (int i = request.writtenFields().from(); i < request.writtenFields().to(); i++) {
        row[i] = request.value(i).toArray();
      }
      return row;
    }

    private static void answer(String key, byte[][] row, Request request, Reply reply) {
      if (row != null) {
        reply.record(key.getBytes(US_ASCII), 0, key.length());
        for (int i = request.readFields().from(); i < request.readFields().to(); i++) {
          reply.field(i, row[i]);
        }
      }
    }
  }
}
