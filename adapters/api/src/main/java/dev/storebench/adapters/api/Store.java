package dev.storebench.adapters.api;

import java.util.List;

/**
 * An open store, shared by all workers: every method must be safe to call from many threads.
 *
 * <p>A request method blocks until the answer comes. It measures nothing, never retries, and keeps
 * neither the request nor the reply, since both are reused. Returning means that the store
 * acknowledged the request; anything else is a {@link StoreException}. After a node's failure the
 * same instance must work again as soon as the store does.
 */
public interface Store extends AutoCloseable {
  /** Creates storebench's own table, or the like, unless it exists. Touches nothing else. */
  void create() throws StoreException;

  /**
   * Writes whole records by the store's bulk path. Loading a batch twice must be harmless, as
   * failed batches are sent again. Not bound by the request time-out.
   */
  void load(List<Request> batch) throws StoreException;

  /** Makes loaded data durable and waits for the work that loading left, such as compaction. */
  void settle() throws StoreException;

  /** What the store promises, read back from the store wherever it can be. */
  Profile describe() throws StoreException;

  /** Replies with the record and the requested fields, or with nothing when it is absent. */
  void read(Request request, Reply reply) throws StoreException;

  /** Replies with up to {@link Request#limit()} records from the key on, in key order. */
  void scan(Request request, Reply reply) throws StoreException;

  /** Writes a whole record under a key that is new. */
  void insert(Request request) throws StoreException;

  /** Writes a whole record, whether or not its key exists. */
  void upsert(Request request) throws StoreException;

  /**
   * Replaces the requested fields and keeps the others.
   *
   * @return false if the store says that there is no such record; true if it wrote or cannot tell
   */
  boolean update(Request request) throws StoreException;

  /** Removes the record. An absent one is no error. */
  void delete(Request request) throws StoreException;

  /** Removes what {@link #create()} and the requests made, and nothing else. */
  void remove() throws StoreException;

  /**
   * Whether more than {@link Target#connections()} requests can make progress at once, as over a
   * multiplexed connection or on several nodes. Otherwise storebench lets the others wait in its
   * own schedule: hundreds of threads in a pool's queue would cost the store its throughput.
   */
  default boolean overlapsRequests() {
    return false;
  }

  /** Releases connections and files. Must not wait for a server that does not answer. */
  @Override
  void close();
}
