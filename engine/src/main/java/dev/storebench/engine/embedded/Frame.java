package dev.storebench.engine.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;

/**
 * One message: its length, then its content. The buffer is reused, and grows to the largest message
 * seen. Each end waits for the other's message before it sends, so a read never runs into the next.
 */
final class Frame {
  private static final int FIRST_CAPACITY = 16 << 10;
  private static final int MOST_BYTES = Integer.MAX_VALUE - 16;

  // The JDK copies all that is offered into native memory for each system call, taken or not.
  private static final int MOST_BYTES_A_CALL = 256 << 10;

  private ByteBuffer buffer = ByteBuffer.allocate(FIRST_CAPACITY);
  private int end;

  /** Empties the frame, to put a message in it. */
  void begin() {
    buffer.clear().position(Integer.BYTES);
  }

  void putInt(int number) {
    room(Integer.BYTES).putInt(number);
  }

  void putLong(long number) {
    room(Long.BYTES).putLong(number);
  }

  @SuppressWarnings("EnumOrdinal") // Both ends come from one build.
  void putConstant(Enum<?> constant) {
    putInt(constant.ordinal());
  }

  void putBytes(byte[] array, int offset, int length) {
    putInt(length);
    room(length).put(array, offset, length);
  }

  void putBytes(Bytes bytes) {
    putBytes(bytes.array(), 0, bytes.length());
  }

  void putText(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    putBytes(encoded, 0, encoded.length);
  }

  /** Ends the message, which is then ready for {@link #writeTo}. */
  void seal() {
    end = buffer.position();
    buffer.putInt(0, end).position(0);
  }

  /** Writes all that the channel takes now, and says whether the whole message has gone. */
  boolean writeTo(SocketChannel channel) throws IOException {
    while (buffer.position() < end) {
      buffer.limit(buffer.position() + Math.min(end - buffer.position(), MOST_BYTES_A_CALL));
      if (channel.write(buffer) == 0) {
        return false;
      }
    }
    return true;
  }

  /** Empties the frame, to receive a message with {@link #readFrom}. */
  void expect() {
    buffer.clear();
  }

  /** Reads once, and says whether the message is now whole and ready to be taken apart. */
  boolean readFrom(SocketChannel channel) throws IOException {
    int received = buffer.position();
    buffer.limit(received + Math.min(buffer.capacity() - received, MOST_BYTES_A_CALL));
    if (channel.read(buffer) < 0) {
      throw new EOFException("the other end closed the socket");
    }
    if (buffer.position() < Integer.BYTES) {
      return false;
    }
    int missing = buffer.getInt(0) - buffer.position();
    if (missing > 0) {
      room(missing);
      return false;
    }
    buffer.flip().position(Integer.BYTES);
    return true;
  }

  boolean hasMore() {
    return buffer.hasRemaining();
  }

  int takeInt() {
    return buffer.getInt();
  }

  long takeLong() {
    return buffer.getLong();
  }

  <E extends Enum<E>> E takeConstant(List<E> constants) {
    return constants.get(takeInt());
  }

  void takeBytes(Bytes into) {
    int length = takeInt();
    into.set(array(), skip(length), length);
  }

  String takeText() {
    int length = takeInt();
    return new String(array(), skip(length), length, UTF_8);
  }

  /** Passes over bytes, and says where in {@link #array()} they start. */
  int skip(int length) {
    int offset = buffer.position();
    buffer.position(offset + length);
    return offset;
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer is always from allocate().
  byte[] array() {
    return buffer.array();
  }

  private ByteBuffer room(int bytes) {
    long needed = (long) buffer.position() + bytes;
    if (needed > buffer.capacity()) {
      if (needed > MOST_BYTES) {
        throw new IllegalStateException("a message to or from the child JVM is over 2 GB");
      }
      long capacity = Math.min(MOST_BYTES, Math.max(needed, 2L * buffer.capacity()));
      buffer = ByteBuffer.allocate((int) capacity).put(buffer.flip());
    }
    return buffer;
  }
}
