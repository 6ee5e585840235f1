package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;

/**
 * The pool of one server, which serves callers in order of arrival. A free slot is handed straight
 * to the first in the queue, so that several wake at once. Behind a fair semaphore each would wake
 * the next, and on a busy machine a long queue would then never drain.
 */
final class Slots implements AutoCloseable {
  /** A place in the pool. Its holder connects it, knowing how much time is left. */
  static final class Slot {
    @Nullable Connection connection;

    /** When the request began that last used the connection. */
    long usedNanos;

    void disconnect() {
      if (connection != null) {
        Client.disconnect(connection);
        connection = null;
      }
    }
  }

  private final Duration timeout;
  private final Deque<Slot> idle = new ArrayDeque<>();

  /** Each gets a slot, or nothing when the pool closes. */
  private final Deque<CompletableFuture<Optional<Slot>>> queue = new ArrayDeque<>();

  private boolean closed;

  Slots(int size, Duration timeout) {
    this.timeout = timeout;
    for (int i = 0; i < size; i++) {
      idle.add(new Slot());
    }
  }

  /** Takes a slot, which must go back through {@link #release} or {@link #discard}. */
  Slot take() throws StoreException {
    CompletableFuture<Optional<Slot>> turn;
    synchronized (this) {
      if (closed) {
        throw closedError();
      }
      if (!idle.isEmpty()) {
        return idle.pop();
      }
      turn = new CompletableFuture<>();
      queue.add(turn);
    }
    try {
      return turn.get(timeout.toNanos(), TimeUnit.NANOSECONDS).orElseThrow(Slots::closedError);
    } catch (TimeoutException | ExecutionException e) {
      leave(turn);
      throw StoreException.failed("pool-timeout", "no connection became free in time", null);
    } catch (InterruptedException e) {
      leave(turn);
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted while waiting for a connection", e);
    }
  }

  /** Gives back a slot whose connection works. */
  void release(Slot slot) {
    CompletableFuture<Optional<Slot>> next;
    synchronized (this) {
      if (closed) {
        slot.disconnect();
        return;
      }
      next = queue.poll();
      if (next == null) {
        idle.push(slot);
        return;
      }
    }
    next.complete(Optional.of(slot));
  }

  /**
   * Closes a connection that broke, and the idle ones with it: each would otherwise fail one more
   * request after the server is back.
   */
  void discard(Slot slot) {
    slot.disconnect();
    synchronized (this) {
      idle.forEach(Slot::disconnect);
    }
    release(slot);
  }

  /** Sends away those who wait. Closes idle connections now, and the others as they come back. */
  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Slot::disconnect);
    queue.forEach(turn -> turn.complete(Optional.empty()));
    queue.clear();
  }

  /** A slot may be on its way to one who gives up. */
  @SuppressWarnings("CollectionUndefinedEquality") // A turn equals only itself.
  private void leave(CompletableFuture<Optional<Slot>> turn) {
    boolean queued;
    synchronized (this) {
      queued = queue.remove(turn);
    }
    if (!queued) {
      turn.join().ifPresent(this::release);
    }
  }

  private static StoreException closedError() {
    return StoreException.failed("closed", "the store is closed", null);
  }
}
