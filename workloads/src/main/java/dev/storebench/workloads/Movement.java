package dev.storebench.workloads;

import dev.storebench.config.Units;
import java.io.Serializable;
import java.time.Duration;
import java.util.function.LongUnaryOperator;

/**
 * How the hot set moves. At each move every record's rank grows by the same number, and the coldest
 * records become the hottest. The shape of the distribution stays.
 *
 * @param by the share of the records that it moves by
 */
public record Movement(Duration every, double by) implements Serializable {
  /** The golden section, whose multiples keep furthest from those before them. */
  static final double JUMP = 0.618034;

  /**
   * A function from a due time to how far the hot set has moved, from 0 up to but excluding the
   * count. It moves at time 0, and in the warm-up before that as it does afterwards.
   */
  LongUnaryOperator over(long count) {
    long everyNanos = every.toNanos();
    long step = Math.max(1, Math.min(count - 1, Math.round(by * count)));
    return dueNanos -> Math.floorMod(Math.floorDiv(dueNanos, everyNanos) * step, count);
  }

  String summary() {
    return "the hot set "
        + (by == JUMP ? "jumps" : "moves by " + Units.formatShare(by))
        + " every "
        + Units.format(every);
  }
}
