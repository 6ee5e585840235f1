package dev.storebench.adapters.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BytesTest {
  private final Bytes bytes = new Bytes();

  @Test
  void everyLengthLeavesAWordToSpare() {
    for (int length = 0; length < 300; length++) {
      assertThat(bytes.resize(length).length).isGreaterThanOrEqualTo(length + Long.BYTES);
      assertThat(bytes.length()).isEqualTo(length);
    }
  }

  @Test
  void shorterContentReusesTheArrayAndHidesTheRest() {
    bytes.set("a longer text");
    byte[] array = bytes.array();
    bytes.set(new byte[] {'x', 'y', 'z'}, 1, 2);
    assertThat(bytes.array()).isSameAs(array);
    assertThat(bytes.toArray()).containsExactly('y', 'z');
    assertThat(bytes).hasToString("yz");
  }

  @Test
  void textIsUtf8() {
    bytes.set("é");
    assertThat(bytes.toArray()).containsExactly(0xC3, 0xA9);
    assertThat(bytes).hasToString("é");
  }

  @Test
  void copyOutlivesTheContent() {
    bytes.set("a");
    byte[] copy = bytes.toArray();
    bytes.set("b");
    assertThat(copy).containsExactly('a');
  }
}
