package dev.storebench.workloads.parameters;

import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.SplitMix;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.LongToIntFunction;

/** Random letters and digits. */
record Text(SizeDistribution length) implements Kind {
  private static final byte[] ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
          .getBytes(StandardCharsets.US_ASCII);

  /** Eight characters use 48 of 64 bits, so the last is as even as the first. */
  private static final int PER_DRAW = 8;

  static Text read(Declaration declared) {
    return new Text(
        Sizes.read(declared.head(), v -> (int) v.bytes(0, ParametersReader.MAX_CHARACTERS)));
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, Type.TEXT);
  }

  @Override
  public long characters() {
    return length.max();
  }

  @Override
  public Generator generator(Setting setting) {
    LongToIntFunction lengths = length.sampler();
    return (bits, request) -> {
      byte[] text = new byte[lengths.applyAsInt(SplitMix.draw(bits, 0))];
      long source = SplitMix.draw(bits, 1);
      long rest = 0;
      for (int i = 0; i < text.length; i++) {
        rest = i % PER_DRAW == 0 ? SplitMix.draw(source, i) : rest * ALPHABET.length;
        text[i] = ALPHABET[(int) SplitMix.below(rest, ALPHABET.length)];
      }
      return new String(text, StandardCharsets.ISO_8859_1);
    };
  }
}
