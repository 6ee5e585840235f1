package dev.storebench.workloads.parameters;

import dev.storebench.config.Section;
import dev.storebench.workloads.distributions.DistributionReader;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Picks one of several things by a key distribution. */
record Pick(KeyDistribution distribution) implements Serializable {
  static Pick read(Section section) {
    return new Pick(DistributionReader.keys(section));
  }

  boolean followsNumber() {
    return distribution instanceof KeyDistribution.Sequential;
  }

  /** From random bits and the request's number to a position below the count. */
  LongBinaryOperator among(long count) {
    LongUnaryOperator position = distribution.over(count);
    return (bits, number) -> position.applyAsLong(followsNumber() ? number : bits);
  }
}
