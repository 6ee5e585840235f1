package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * One socket to the child, for one thread at a time. It never blocks but in a selector, since a
 * Unix socket has no time-outs in Java and a frozen child would hold a caller for good.
 */
final class Connection implements AutoCloseable {
  /** A limit that never runs out. */
  static final long UNBOUNDED = Long.MAX_VALUE;

  private static final String BROKEN = "connection";

  private final Frame frame = new Frame();
  private final SocketChannel channel;
  private final Selector selector;
  private final SelectionKey key;
  private boolean used;

  private Connection(SocketChannel channel, Selector selector) throws IOException {
    this.channel = channel;
    this.selector = selector;
    this.key = channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
  }

  static Connection open(Path socket, long limitNanos) throws StoreException {
    long startNanos = System.nanoTime();
    try {
      Connection connection = unconnected();
      try {
        boolean connected = connection.channel.connect(UnixDomainSocketAddress.of(socket));
        while (!connected) {
          connection.await(SelectionKey.OP_CONNECT, startNanos, limitNanos);
          connected = connection.channel.finishConnect();
        }
        return connection;
      } catch (IOException e) {
        connection.close();
        throw e;
      }
    } catch (IOException e) {
      throw StoreException.failed(
          errorClass(e), "the store's JVM cannot be reached: " + e.getMessage(), e);
    }
  }

  /** Starts a call, and returns the frame for its requests. */
  Frame begin(Call call) {
    frame.begin();
    frame.putConstant(call);
    return frame;
  }

  /**
   * Sends the call and returns its answer. The child acts on whole frames only, so a call that was
   * not sent whole has failed, and one that was is unknown until its answer is in.
   */
  Frame exchange(long limitNanos) throws StoreException {
    long startNanos = System.nanoTime();
    try {
      frame.seal();
      while (!frame.writeTo(channel)) {
        await(SelectionKey.OP_WRITE, startNanos, limitNanos);
      }
    } catch (IOException e) {
      throw StoreException.failed(
          errorClass(e), "the store's JVM did not take the request: " + e.getMessage(), e);
    }
    try {
      frame.expect();
      do {
        await(SelectionKey.OP_READ, startNanos, limitNanos);
      } while (!frame.readFrom(channel));
    } catch (IOException e) {
      throw StoreException.unknown(
          errorClass(e), "the store's JVM did not answer: " + e.getMessage(), e);
    }
    used = true;
    return frame;
  }

  /** Whether the error only shows that the child died while this connection lay idle. */
  boolean wasStale(StoreException error) {
    return used && !error.mayHaveTakenEffect() && error.errorClass().equals(BROKEN);
  }

  @Override
  public void close() {
    try (channel) {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Connection unconnected() throws IOException {
    Selector selector = Selector.open();
    try {
      return new Connection(SocketChannel.open(StandardProtocolFamily.UNIX), selector);
    } catch (IOException e) {
      selector.close();
      throw e;
    }
  }

  private void await(int readiness, long startNanos, long limitNanos) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("interrupted");
    }
    long leftNanos = limitNanos - (System.nanoTime() - startNanos);
    if (leftNanos <= 0) {
      throw new SocketTimeoutException("timed out");
    }
    key.interestOps(readiness);
    selector.select(ready -> {}, TimeUnit.NANOSECONDS.toMillis(leftNanos) + 1);
  }

  private static String errorClass(IOException error) {
    if (error instanceof SocketTimeoutException) {
      return "timeout";
    }
    return error instanceof InterruptedIOException ? "interrupted" : BROKEN;
  }
}
