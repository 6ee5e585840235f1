package dev.storebench.adapters.api;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reusable run of bytes: the first {@link #length()} of {@link #array()}. */
public final class Bytes {
  private byte[] array = new byte[0];
  private int length;

  /** The backing array, which may be longer than the content. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  /**
   * Sets the length and returns the array to fill. The old content is not kept. The array has at
   * least eight spare bytes, so that it can be filled a word at a time.
   */
  public byte[] resize(int newLength) {
    if (array.length < newLength + Long.BYTES) {
      array = new byte[Math.max(newLength + Long.BYTES, array.length + array.length / 2)];
    }
    length = newLength;
    return array;
  }

  /** Replaces the content with a copy of part of an array. */
  public void set(byte[] source, int offset, int count) {
    System.arraycopy(source, offset, resize(count), 0, count);
  }

  /** Replaces the content with text in UTF-8. */
  public void set(String text) {
    byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
    set(encoded, 0, encoded.length);
  }

  /** A copy of the content, for drivers that take whole arrays. */
  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  /** The content as UTF-8. Keys are always text; values are not. */
  @Override
  public String toString() {
    return new String(array, 0, length, StandardCharsets.UTF_8);
  }
}
