package dev.storebench.adapters.api;

import java.util.List;

/**
 * A table of the user's in the layout of one of YCSB's bindings. An insert of a key that exists,
 * and an update of one that does not, do what they do in that binding.
 */
public interface YcsbStore extends Store {
  /** Opens the connections that the driver would otherwise open within timed requests. */
  default void connect() throws StoreException {}

  @Override
  default void load(List<Request> batch) throws StoreException {
    for (Request request : batch) {
      upsert(request);
    }
  }

  /** As after YCSB's load, the store is left as the writes left it. */
  @Override
  default void settle() throws StoreException {}

  @Override
  default void remove() throws StoreException {
    throw StoreException.failed(
        "refused",
        "storebench never removes a YCSB table; drop it with the store's own tools",
        null);
  }
}
