package dev.storebench.engine.load;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.RequestBlock;
import java.util.Optional;
import java.util.Set;

/**
 * Where portable requests come from. They are numbered from 0, and made in any order by any worker.
 */
public interface Source {
  Layout layout();

  /** The operations that its requests may have. */
  Set<Operation> operations();

  /** Whether records come and go, so that finding none is a right answer. */
  boolean missesExpected();

  /** Whether a scan's key is only the start of a record's key. */
  default boolean scansFromPrefix() {
    return false;
  }

  /** A maker of requests for one thread. */
  Maker maker();

  /** A block for one of so many threads, if requests can be made early and need hear nothing. */
  default Optional<RequestBlock> block(int workers) {
    return Optional.empty();
  }

  /** Makes one thread's requests, and hears what the store said to each, however late. */
  interface Maker {
    /** The due time is that of {@link Demand.Sender#prepare}. */
    void fill(long index, long dueNanos, Request request);

    /** The operation of a request that is dropped before it is made. */
    Operation operationAt(long index);

    /** How many items a right answer has at least, if the request last filled is a range. */
    default int leastItems() {
      return 0;
    }

    /** The request last filled is about to be sent. */
    default void sending() {}

    /** The store acknowledged the request last filled. */
    void acknowledged();

    /** The request last filled surely had no effect. */
    default void refused() {}
  }
}
