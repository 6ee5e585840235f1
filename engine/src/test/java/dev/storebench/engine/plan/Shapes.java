package dev.storebench.engine.plan;

import dev.storebench.config.YamlReader;
import java.time.Duration;
import java.util.Map;

/** Shapes for the tests of other packages. */
public final class Shapes {
  private Shapes() {}

  /** As a suite writes it. */
  public static Shape of(String text, Duration duration) {
    return new ShapeReader(new YamlReader(Map.of()).flag("shape", "--shape", text), duration)
        .shape();
  }
}
