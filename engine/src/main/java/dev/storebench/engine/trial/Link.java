package dev.storebench.engine.trial;

import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * The line between the parent and a trial's JVM, over a Unix socket in a folder that only this user
 * can enter. Each direction has its own connection, because on Java 17 a channel's streams share
 * one lock, and a blocked read would block every write.
 */
public final class Link implements Closeable {
  private final ObjectOutputStream out;
  private final ObjectInputStream in;

  private Link(SocketChannel sending, SocketChannel receiving) throws IOException {
    out = new ObjectOutputStream(Channels.newOutputStream(sending));
    in = new ObjectInputStream(Channels.newInputStream(receiving));
  }

  /** The parent's end. Blocks until the trial's JVM connects, or the server is closed. */
  public static Link accept(ServerSocketChannel server) throws IOException {
    SocketChannel news = server.accept();
    return new Link(server.accept(), news);
  }

  static Link connect(Path socket) throws IOException {
    UnixDomainSocketAddress address = UnixDomainSocketAddress.of(socket);
    SocketChannel news = SocketChannel.open(address);
    return new Link(news, SocketChannel.open(address));
  }

  public synchronized void send(Serializable message) throws IOException {
    out.writeObject(message);
    out.reset();
    out.flush();
  }

  /** Blocks for the next message. Only one thread may call it. */
  public <T> T receive(Class<T> type) throws IOException {
    try {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("storebench's jars changed during the run", e);
    }
  }

  @Override
  public void close() throws IOException {
    try (in) {
      out.close();
    }
  }
}
