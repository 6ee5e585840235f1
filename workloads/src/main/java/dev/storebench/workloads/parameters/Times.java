package dev.storebench.workloads.parameters;

import dev.storebench.workloads.distributions.SplitMix;
import java.time.Instant;
import java.util.Map;

/** The kinds that make times from the workload's clock. */
final class Times {
  private Times() {}

  /** From one time up to another. */
  record Span(Instant from, Instant to) {
    Span(long fromMillis, long toMillis) {
      this(Instant.ofEpochMilli(fromMillis), Instant.ofEpochMilli(toMillis));
    }

    Instant part(String part) {
      return part.equals("to") ? to : from;
    }
  }

  /** The request's own time, or one within the loaded span. */
  record Moment(When when, long resolutionMillis) implements Kind {
    enum When {
      SEQUENCE,
      PAST
    }

    static Moment read(Declaration declared) {
      return new Moment(
          declared.head().choice(When.class),
          declared.section().get("resolution").map(Clock::millis).orElse(1L));
    }

    @Override
    public Map<String, Type> parts() {
      return Map.of(WHOLE, Type.TIME);
    }

    @Override
    public boolean followsNumber() {
      return when == When.SEQUENCE;
    }

    @Override
    public Generator generator(Setting setting) {
      Clock clock = setting.clock();
      long spanMillis = setting.loadedEndMillis() - clock.startMillis();
      return (bits, request) -> {
        long millis =
            followsNumber()
                ? clock.millisAt(request.number())
                : clock.startMillis() + SplitMix.below(bits, spanMillis);
        return Instant.ofEpochMilli(millis - Math.floorMod(millis, resolutionMillis));
      };
    }
  }

  /** A span of a fixed length. */
  record Range(long lengthMillis, Ends ends) implements Kind {
    enum Ends {
      NOW,
      PAST
    }

    static Range read(Declaration declared) {
      return new Range(
          Clock.millis(declared.head()),
          declared.section().get("ends").map(v -> v.choice(Ends.class)).orElse(Ends.PAST));
    }

    @Override
    public Map<String, Type> parts() {
      return Map.of("from", Type.TIME, "to", Type.TIME);
    }

    @Override
    public Object part(Object made, String part) {
      return ((Span) made).part(part);
    }

    @Override
    public boolean followsNumber() {
      return ends == Ends.NOW;
    }

    @Override
    public Generator generator(Setting setting) {
      Clock clock = setting.clock();
      long slack = Math.max(0, setting.loadedEndMillis() - clock.startMillis() - lengthMillis);
      return (bits, request) -> {
        long from =
            followsNumber()
                ? clock.millisAt(request.number()) - lengthMillis
                : clock.startMillis() + SplitMix.below(bits, slack + 1);
        return new Span(from, from + lengthMillis);
      };
    }
  }
}
