package dev.storebench.benchmarks.bare;

import java.nio.charset.StandardCharsets;

/** A request made in advance, with its key in each form that a driver takes. */
public final class Call {
  /** The field of a read, which takes them all. */
  static final int ALL = -1;

  final String text;
  final byte[] key;
  final int field;
  final byte[] value;

  Call(String text, int field, byte[] value) {
    this.text = text;
    this.field = field;
    this.value = value;
    key = text.getBytes(StandardCharsets.UTF_8);
  }
}
