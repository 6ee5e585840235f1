package dev.storebench.workloads.parameters;

import dev.storebench.config.Names;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A UUID of version 4. It holds all 64 of its bits, which no two requests share. */
record Uuid() implements Kind {
  static Uuid read(Declaration declared) {
    Value head = declared.head();
    if (!List.of("", "random").contains(Names.normal(head.textOrEmpty()))) {
      throw head.invalid("write the word uuid alone, or {uuid: random, of: another}");
    }
    return new Uuid();
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, Type.UUID);
  }

  @Override
  public boolean isUnique() {
    return true;
  }

  @Override
  public Generator generator(Setting setting) {
    return (bits, request) -> {
      long versioned = (SplitMix.draw(bits, 0) & ~0xf003L) | 0x4000L;
      return new UUID(versioned | (bits >>> 62), (bits & (-1L >>> 2)) | Long.MIN_VALUE);
    };
  }
}
