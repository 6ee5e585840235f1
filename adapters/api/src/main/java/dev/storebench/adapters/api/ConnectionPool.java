package dev.storebench.adapters.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A bounded pool, for drivers that have none. Callers are served in order of arrival, so that none
 * starves in a backlog. Connections are opened when first needed, on the caller's thread.
 */
public final class ConnectionPool<C> implements AutoCloseable {
  /** Opens one connection, within the request time-out. */
  public interface Opener<C> {
    C open() throws StoreException;
  }

  private final Deque<C> idle = new ConcurrentLinkedDeque<>();
  private final int size;
  private final Semaphore permits;
  private final Duration timeout;
  private final Opener<C> opener;
  private final Consumer<C> closer;
  private volatile boolean closed;

  public ConnectionPool(int size, Duration timeout, Opener<C> opener, Consumer<C> closer) {
    this.size = size;
    this.permits = new Semaphore(size, true);
    this.timeout = timeout;
    this.opener = opener;
    this.closer = closer;
  }

  /** Takes a connection, which must go back through {@link #release} or {@link #discard}. */
  public C take() throws StoreException {
    try {
      if (!permits.tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        throw StoreException.failed("pool-timeout", "no connection became free in time", null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted while waiting for a connection", e);
    }
    try {
      if (closed) {
        throw StoreException.failed("closed", "the store is closed", null);
      }
      C connection = idle.pollFirst();
      return connection != null ? connection : opener.open();
    } catch (StoreException | RuntimeException e) {
      permits.release();
      throw e;
    }
  }

  /** Opens all connections now, so that no request has to. None may be in use. */
  public void fill() throws StoreException {
    List<C> taken = new ArrayList<>();
    try {
      while (taken.size() < size) {
        taken.add(take());
      }
    } finally {
      taken.forEach(this::release);
    }
  }

  /** Gives back a connection that works. */
  public void release(C connection) {
    idle.addFirst(connection);
    permits.release();
    if (closed) {
      closeIdle();
    }
  }

  /**
   * Closes a connection that broke, and the idle ones with it: they lead to the same server, and
   * each would otherwise fail one more request after that server is back.
   */
  public void discard(C connection) {
    try {
      closer.accept(connection);
      closeIdle();
    } finally {
      permits.release();
    }
  }

  /** Closes idle connections now, and the others as they come back. */
  @Override
  public void close() {
    closed = true;
    closeIdle();
  }

  private void closeIdle() {
    for (C connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
      closer.accept(connection);
    }
  }
}
