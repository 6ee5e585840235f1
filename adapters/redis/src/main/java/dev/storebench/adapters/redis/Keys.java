package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Bytes;
import java.util.Arrays;

/** The names of a namespace's keys. All start with it and a colon; all but records have two. */
final class Keys {
  private final String namespace;
  private final byte[] records;
  private final byte[] series;
  private final byte[] counters;

  Keys(String namespace) {
    this.namespace = namespace;
    records = (namespace + ":").getBytes(UTF_8);
    series = (namespace + "::series:").getBytes(UTF_8);
    counters = (namespace + "::counter:").getBytes(UTF_8);
  }

  byte[] record(byte[] key, int length) {
    return join(records, key, length);
  }

  byte[] record(Bytes key) {
    return record(key.array(), key.length());
  }

  byte[] series(Bytes key) {
    return join(series, key.array(), key.length());
  }

  byte[] counter(Bytes key) {
    return join(counters, key.array(), key.length());
  }

  /** What goes before the keys of statements. It has no braces, so their hash tags still hold. */
  byte[] own() {
    return (namespace + "::own:").getBytes(UTF_8);
  }

  String index() {
    return namespace + "::index";
  }

  String deadlines() {
    return namespace + "::deadlines";
  }

  /** The braces put it into the hash slot of the index, so that one script can take both. */
  String deadlinesBesideIndex() {
    return deadlines() + "{" + index() + "}";
  }

  String note() {
    return namespace + "::note";
  }

  /** A key that is never written, for commands that only test the server or the account. */
  String unused() {
    return namespace + ":";
  }

  /** Matches all of them. A namespace holds no character that a pattern treats apart. */
  String pattern() {
    return namespace + ":*";
  }

  static byte[] join(byte[] head, byte[] tail, int tailLength) {
    byte[] joined = Arrays.copyOf(head, head.length + tailLength);
    System.arraycopy(tail, 0, joined, head.length, tailLength);
    return joined;
  }
}
