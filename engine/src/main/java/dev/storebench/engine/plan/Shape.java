package dev.storebench.engine.plan;

import dev.storebench.config.Units;
import dev.storebench.engine.load.RateCurve;
import dev.storebench.engine.load.RateCurve.Piece;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an open loop's rate changes over the measured phase: a suite's {@code shape}. */
public abstract sealed class Shape {
  /** Its straight pieces stay within 0.001% of a wave's height. */
  private static final int WAVE_PIECES = 512;

  private static final int MOST_LEVELS_IN_WORDS = 6;

  final List<Level> levels;

  private Shape(List<Level> levels) {
    this.levels = List.copyOf(levels);
  }

  /** The requests a second over time, where 100% is this rate. */
  public abstract RateCurve curve(double rate);

  /** Such as "a ramp from 10% to 100%". */
  public abstract String words();

  /** As a suite writes it. */
  abstract Map<String, Object> toTree();

  /** Whether the suite's {@code rate} has any effect on it. */
  boolean followsRate() {
    return levels.stream().anyMatch(level -> level.share() && level.amount() > 0);
  }

  List<Object> levelTrees() {
    return levels.stream().map(Level::toTree).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shape shape && toTree().equals(shape.toTree());
  }

  @Override
  public int hashCode() {
    return toTree().hashCode();
  }

  /** A ramp through its levels, or steps that hold each. The last level holds until the end. */
  static final class Line extends Shape {
    private final boolean ramp;
    private final List<Duration> times;
    private final Duration duration;

    /** The times rise from 0. With none, the levels are spread evenly over the duration. */
    Line(boolean ramp, List<Level> levels, List<Duration> times, Duration duration) {
      super(levels);
      this.ramp = ramp;
      this.times = List.copyOf(times);
      this.duration = duration;
    }

    @Override
    public RateCurve curve(double rate) {
      List<Piece> pieces = new ArrayList<>();
      for (int i = 0; i < levels.size(); i++) {
        Level to = levels.get(ramp ? Math.min(i + 1, levels.size() - 1) : i);
        long nanos = nanosOf(i + 1) - nanosOf(i);
        if (nanos > 0) {
          pieces.add(new Piece((double) nanos, levels.get(i).at(rate), to.at(rate)));
        }
      }
      return new RateCurve(Duration.ZERO, pieces);
    }

    private long nanosOf(int level) {
      if (level == levels.size()) {
        return duration.toNanos();
      }
      return times.isEmpty()
          ? duration.toNanos() * level / (levels.size() - (ramp ? 1 : 0))
          : times.get(level).toNanos();
    }

    @Override
    public String words() {
      List<String> each = new ArrayList<>();
      for (int i = 0; i < levels.size(); i++) {
        boolean timed = i > 0 && !times.isEmpty();
        each.add(levels.get(i).label() + (timed ? " at " + Units.format(times.get(i)) : ""));
      }
      if (each.size() > MOST_LEVELS_IN_WORDS) {
        return "%s %s levels, from %s to %s"
            .formatted(
                ramp ? "a ramp through" : "steps through",
                each.size(),
                each.get(0),
                each.get(each.size() - 1));
      }
      return (ramp ? "a ramp from " : "steps from ") + String.join(" to ", each);
    }

    @Override
    Map<String, Object> toTree() {
      Map<String, Object> timed = new LinkedHashMap<>();
      for (int i = 0; i < times.size(); i++) {
        timed.put(Units.format(times.get(i)), levels.get(i).toTree());
      }
      return Map.of(ramp ? "ramp" : "steps", times.isEmpty() ? levelTrees() : timed);
    }
  }

  /** A cosine that starts each period at the first level, and is at the second halfway. */
  static final class Wave extends Shape {
    private final Duration period;

    Wave(List<Level> levels, Duration period) {
      super(levels);
      this.period = period;
    }

    @Override
    public RateCurve curve(double rate) {
      List<Piece> pieces = new ArrayList<>();
      for (int i = 0; i < WAVE_PIECES; i++) {
        pieces.add(
            new Piece((double) period.toNanos() / WAVE_PIECES, at(i, rate), at(i + 1, rate)));
      }
      return new RateCurve(Duration.ZERO, pieces);
    }

    private double at(int piece, double rate) {
      double risen = (1 - StrictMath.cos(2 * Math.PI * piece / WAVE_PIECES)) / 2;
      return levels.get(0).at(rate) * (1 - risen) + levels.get(1).at(rate) * risen;
    }

    @Override
    public String words() {
      return "a wave from %s to %s and back every %s"
          .formatted(levels.get(0).label(), levels.get(1).label(), Units.format(period));
    }

    @Override
    Map<String, Object> toTree() {
      Map<String, Object> tree = new LinkedHashMap<>();
      tree.put("wave", levelTrees());
      tree.put("every", Units.format(period));
      return tree;
    }
  }

  /** The first level, with a burst of the second at each multiple of the period but 0. */
  static final class Bursts extends Shape {
    private final Duration period;
    private final Duration length;

    Bursts(List<Level> levels, Duration period, Duration length) {
      super(levels);
      this.period = period;
      this.length = length;
    }

    @Override
    public RateCurve curve(double rate) {
      double usual = levels.get(0).at(rate);
      double burst = levels.get(1).at(rate);
      return new RateCurve(
          length,
          List.of(
              new Piece((double) period.minus(length).toNanos(), usual, usual),
              new Piece((double) length.toNanos(), burst, burst)));
    }

    @Override
    public String words() {
      return "%s with bursts of %s for %s every %s"
          .formatted(
              levels.get(0).label(),
              levels.get(1).label(),
              Units.format(length),
              Units.format(period));
    }

    @Override
    Map<String, Object> toTree() {
      Map<String, Object> tree = new LinkedHashMap<>();
      tree.put("bursts", levelTrees());
      tree.put("every", Units.format(period));
      tree.put("for", Units.format(length));
      return tree;
    }
  }
}
