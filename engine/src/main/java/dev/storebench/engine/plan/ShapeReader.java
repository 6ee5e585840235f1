package dev.storebench.engine.plan;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.engine.load.RateCurve;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a suite's {@code shape}, and holds it against the suite's rates. */
final class ShapeReader {
  private static final int MOST_LEVELS = 2_000;
  private static final Duration SHORTEST = Duration.ofMillis(1);
  private static final Duration USUAL_PERIOD = Duration.ofSeconds(10);
  private static final int USUAL_BURSTS_A_PERIOD = 10;
  private static final List<Kind> VARYING = List.of(Kind.RAMP, Kind.STEPS, Kind.WAVE, Kind.BURSTS);

  private enum Kind {
    STEADY,
    RAMP,
    STEPS,
    WAVE,
    BURSTS
  }

  private final Value written;
  private final Duration duration;

  ShapeReader(Value written, Duration duration) {
    this.written = written;
    this.duration = duration;
  }

  /** Null for a steady rate. */
  @Nullable Shape shape() {
    if (written.isText()) {
      return usual();
    }
    if (!written.isBlock()) {
      throw written.error("shape cannot be a list. Write, say, shape: {steps: [50%, 100%]}");
    }
    Section block = written.section("ramp", "steps", "wave", "bursts", "every", "for");
    List<Kind> kinds =
        VARYING.stream().filter(kind -> block.get(Names.of(kind)).isPresent()).toList();
    if (kinds.size() != 1) {
      throw written.error(
          "a shape needs exactly one of ramp, steps, wave and bursts, such as {ramp: [0%, 100%]}.");
    }
    Kind kind = kinds.get(0);
    Value list = block.get(Names.of(kind)).orElseThrow();
    Optional<Value> every = block.get("every");
    Optional<Value> length = block.get("for");
    if (length.isPresent() && kind != Kind.BURSTS) {
      throw length.get().error("only bursts take \"for\". Remove it.");
    }
    if (kind == Kind.RAMP || kind == Kind.STEPS) {
      if (every.isPresent()) {
        throw every
            .get()
            .error(
                "only a wave and bursts take \"every\". To time the levels, write %s: {0s: 50%%, 10s: 100%%}"
                    .formatted(Names.of(kind)));
      }
      return line(kind == Kind.RAMP, list);
    }
    if (list.items().size() != 2) {
      throw list.error(
          kind == Kind.WAVE
              ? "a wave needs two levels, its first and its halfway one, such as [20%, 100%]."
              : "bursts need two levels, the usual one and a burst's, such as [100%, 500%].");
    }
    List<Level> levels = levels(list, list.items());
    Optional<Duration> period = every.map(ShapeReader::time);
    return kind == Kind.WAVE
        ? new Shape.Wave(levels, period.orElse(duration))
        : bursts(levels, period.orElse(USUAL_PERIOD), length.map(ShapeReader::time));
  }

  /** The rates at which the shape runs. One of plain rates alone runs at its highest. */
  List<Rate> rates(Shape shape, Optional<Value> stated) {
    if (!shape.followsRate()) {
      Rate highest =
          Rate.fixed(shape.levels.stream().mapToDouble(Level::amount).max().orElseThrow());
      if (stated.isPresent() && !Rate.readAll(stated.get(), duration).equals(List.of(highest))) {
        throw written.error(
            "its levels are all plain rates, so the rate at %s would have no effect. Write them as shares of it, such as 50%%, or make it %s, the highest level."
                .formatted(stated.get().place(), highest.toTree()));
      }
      check(shape, highest);
      return List.of(highest);
    }
    List<Rate> rates = stated.map(list -> Rate.readAll(list, duration)).orElse(List.of(Rate.MAX));
    rates.forEach(rate -> check(shape, rate));
    return rates;
  }

  private void check(Shape shape, Rate rate) {
    if (rate.equals(Rate.MAX)) {
      throw written.error(
          "a shape varies a set rate, and max, the default, is a closed loop that has none. Write, say, rate: 1000");
    }
    if (rate.equals(Rate.FIND)) {
      throw written.error(
          "find looks for the highest steady rate, so it takes no shape. To run the shape at each store's capacity, write rate: 100%");
    }
    if (rate.needsCapacity()) {
      return;
    }
    RateCurve curve = shape.curve(rate.amount());
    if (curve.peakRate() > Rate.HIGHEST) {
      throw written.error(
          "at %s the shape rises above 100 million a second. Lower it.".formatted(rate.label()));
    }
    if (curve.requestsUntil(duration.toNanos()) < 1) {
      throw written.error(
          "at %s not one request would be due in %s. Raise rate, duration or the levels."
              .formatted(rate.label(), Units.format(duration)));
    }
  }

  private @Nullable Shape usual() {
    if (written.text().contains(":")) {
      throw written.invalid("write it in braces, such as {ramp: [0%, 100%]}");
    }
    return switch (written.choice(Kind.class)) {
      case STEADY -> null;
      case RAMP -> new Shape.Line(true, percents(0, 100), List.of(), duration);
      case STEPS -> new Shape.Line(false, percents(25, 50, 75, 100), List.of(), duration);
      case WAVE -> new Shape.Wave(percents(20, 100), duration);
      case BURSTS -> bursts(percents(100, 500), USUAL_PERIOD, Optional.empty());
    };
  }

  private Shape line(boolean ramp, Value list) {
    List<Value> items = list.isBlock() ? list.entries() : list.items();
    if (items.size() < 2 || items.size() > MOST_LEVELS) {
      throw list.error(
          "%s needs from 2 to %s levels, such as [10%%, 100%%] or {0s: 10%%, 20s: 100%%}."
              .formatted(list.key(), MOST_LEVELS));
    }
    List<Duration> times = new ArrayList<>();
    for (Value entry : list.isBlock() ? items : List.<Value>of()) {
      Value key = Value.text("a level's time", entry.place(), entry.key());
      Duration time = key.duration(Duration.ZERO, Load.LONGEST);
      if (times.isEmpty() ? !time.isZero() : time.compareTo(times.get(times.size() - 1)) <= 0) {
        throw key.invalid("the times must start at 0s, and rise");
      }
      // A ramp may arrive at the very end, but a step there would never run.
      if (time.compareTo(duration) >= (ramp ? 1 : 0)) {
        throw key.invalid(
            "the measured phase ends at " + Units.format(duration) + ". Raise duration");
      }
      times.add(time);
    }
    List<Value> named = items.stream().map(item -> item.under("a level")).toList();
    return new Shape.Line(ramp, levels(list, named), times, duration);
  }

  private Shape bursts(List<Level> levels, Duration period, Optional<Duration> stated) {
    Duration length = stated.orElse(period.dividedBy(USUAL_BURSTS_A_PERIOD));
    if (length.compareTo(period) >= 0 || length.compareTo(SHORTEST) < 0) {
      throw written.error(
          "a burst of %s cannot come every %s. Make \"for\" at least 1ms, and shorter than \"every\"."
              .formatted(Units.format(length), Units.format(period)));
    }
    if (period.compareTo(duration) >= 0) {
      throw written.error(
          "the first burst would come at %s, and the measured phase ends at %s. Lower \"every\", or raise duration."
              .formatted(Units.format(period), Units.format(duration)));
    }
    return new Shape.Bursts(levels, period, length);
  }

  private static List<Level> levels(Value list, List<Value> items) {
    List<Level> levels = items.stream().map(Level::read).toList();
    if (levels.stream().allMatch(levels.get(0)::equals)
        || levels.stream().allMatch(level -> level.amount() == 0)) {
      throw list.error("the levels are all the same. Change one, or remove the shape.");
    }
    return levels;
  }

  private static List<Level> percents(double... percents) {
    return Arrays.stream(percents).mapToObj(Level::percent).toList();
  }

  private static Duration time(Value value) {
    return value.duration(SHORTEST, Load.LONGEST);
  }
}
