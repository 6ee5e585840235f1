package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Store;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Serves an open store on a Unix socket, with a thread for each connection. */
final class SocketServer {
  // While the child is frozen, each request that times out leaves a connection in this queue.
  private static final int BACKLOG = 4096;

  private final Map<SocketChannel, Thread> sessions = new ConcurrentHashMap<>();
  private final ServerSocketChannel listener;
  private final Store store;
  private final Layout layout;

  SocketServer(Path socket, Store store, Layout layout) throws IOException {
    this.listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    this.store = store;
    this.layout = layout;
    listener.bind(UnixDomainSocketAddress.of(socket), BACKLOG);
  }

  /** Serves until {@link #stop}, and returns once the calls that had begun are answered. */
  void serve() throws IOException, InterruptedException {
    try {
      while (listener.isOpen()) {
        SocketChannel channel = listener.accept();
        Thread thread = new Thread(() -> converse(channel), "session");
        sessions.put(channel, thread);
        thread.start();
      }
      drain();
    } catch (ClosedChannelException stopped) {
      drain();
    }
  }

  void stop() throws IOException {
    listener.close();
  }

  private void drain() throws InterruptedException {
    for (SocketChannel channel : sessions.keySet()) {
      try {
        channel.shutdownInput();
      } catch (IOException alreadyClosed) {
        // Its session has ended by itself.
      }
    }
    for (Thread thread : sessions.values()) {
      thread.join();
    }
  }

  private void converse(SocketChannel channel) {
    try (channel) {
      Session session = new Session(channel, store, layout);
      while (channel.isOpen()) {
        session.answer();
      }
    } catch (IOException callerGone) {
      // Every session ends this way: the caller closes, times out or dies.
    } finally {
      sessions.remove(channel);
    }
  }
}
