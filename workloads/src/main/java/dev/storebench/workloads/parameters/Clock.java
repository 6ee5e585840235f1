package dev.storebench.workloads.parameters;

import dev.storebench.config.InputException;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;

/** The time that a request's number stands for. It has nothing to do with when it is sent. */
record Clock(long startMillis, long stepMicros) implements Serializable {
  static final Clock DEFAULT =
      new Clock(Instant.parse("2026-01-01T00:00:00Z").toEpochMilli(), 10_000);

  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final long END_MILLIS = Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

  static Clock read(Value block) {
    Section section = block.section("start", "step");
    return new Clock(
        section
            .get("start")
            .map(start -> Literals.time(start).toEpochMilli())
            .orElse(DEFAULT.startMillis),
        section.get("step").map(Clock::micros).orElse(DEFAULT.stepMicros));
  }

  /** A length of time in whole milliseconds, as all times are. */
  static long millis(Value value) {
    Duration length = value.duration(Duration.ofMillis(1), LONGEST);
    if (length.toNanos() % 1_000_000 != 0) {
      throw value.invalid("write whole milliseconds");
    }
    return length.toMillis();
  }

  private static long micros(Value value) {
    long nanos = value.duration(Duration.ofNanos(1000), LONGEST).toNanos();
    if (nanos % 1000 != 0) {
      throw value.invalid("write whole microseconds, such as 250us");
    }
    return nanos / 1000;
  }

  long millisAt(long number) {
    if (number > (END_MILLIS - startMillis) * 1000 / stepMicros) {
      throw new InputException(
          "the workload's clock passes the year 9999 within %d requests. Give it a shorter step."
              .formatted(number));
    }
    return startMillis + number * stepMicros / 1000;
  }
}
