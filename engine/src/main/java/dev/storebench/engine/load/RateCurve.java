package dev.storebench.engine.load;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * A rate that changes: straight pieces that repeat, after an opening at one rate. It converts
 * between a time and the requests due from time 0 until then, and allocates nothing for that.
 */
public final class RateCurve implements Serializable {
  private static final long serialVersionUID = 1;

  /** A warm-up needs some load, so it takes this share of the mean where the opening has none. */
  private static final double IDLE_WARMUP_SHARE = 0.1;

  /** Goes straight from one rate to another, in requests a second. */
  public record Piece(double nanos, double fromRate, double toRate) {}

  private final double openingNanos;
  private final double warmupRate;
  private final double peakRate;
  private final double[] fromRates;
  private final double[] toRates;

  // Where each piece starts within the cycle, and last where the cycle ends.
  private final double[] startNanos;
  private final double[] startRequests;

  /**
   * Makes a curve.
   *
   * @param opening how long the first rate holds before the first cycle
   * @param cycle has no piece of length 0, and some rate above 0
   */
  public RateCurve(Duration opening, List<Piece> cycle) {
    int pieces = cycle.size();
    openingNanos = (double) opening.toNanos();
    fromRates = cycle.stream().mapToDouble(Piece::fromRate).toArray();
    toRates = cycle.stream().mapToDouble(Piece::toRate).toArray();
    peakRate =
        cycle.stream().mapToDouble(one -> Math.max(one.fromRate(), one.toRate())).max().orElse(0);
    startNanos = new double[pieces + 1];
    startRequests = new double[pieces + 1];
    for (int i = 0; i < pieces; i++) {
      double nanos = cycle.get(i).nanos();
      startNanos[i + 1] = startNanos[i] + nanos;
      startRequests[i + 1] = startRequests[i] + (fromRates[i] + toRates[i]) / 2 * nanos / 1e9;
    }
    double meanRate = startRequests[pieces] * 1e9 / startNanos[pieces];
    warmupRate = fromRates[0] > 0 ? fromRates[0] : IDLE_WARMUP_SHARE * meanRate;
  }

  public double peakRate() {
    return peakRate;
  }

  /** The integral of the rate from time 0, which is negative in the warm-up. */
  public double requestsUntil(long nanos) {
    if (nanos < openingNanos) {
      return (nanos < 0 ? warmupRate : fromRates[0]) * nanos / 1e9;
    }
    int pieces = fromRates.length;
    double cycles = Math.floor((nanos - openingNanos) / startNanos[pieces]);
    double inCycle = nanos - openingNanos - cycles * startNanos[pieces];
    int piece = pieceAt(startNanos, inCycle);
    double seconds = (inCycle - startNanos[piece]) / 1e9;
    return openingRequests()
        + cycles * startRequests[pieces]
        + startRequests[piece]
        + (fromRates[piece] + slope(piece) * seconds / 2) * seconds;
  }

  /** The last time at which the integral has this value, so that nothing falls due in a lull. */
  long nanosAt(double requests) {
    if (requests < openingRequests()) {
      return Math.round(requests / (requests < 0 ? warmupRate : fromRates[0]) * 1e9);
    }
    int pieces = fromRates.length;
    double since = requests - openingRequests();
    // The remainder of doubles is exact, so it is always less than a cycle's requests.
    double inCycle = since % startRequests[pieces];
    double cycles = Math.rint((since - inCycle) / startRequests[pieces]);
    int piece = pieceAt(startRequests, inCycle);
    double left = inCycle - startRequests[piece];
    double rate = fromRates[piece];
    double slope = slope(piece);
    // Each operation keeps order even as it rounds, so that due times never fall.
    double seconds =
        slope == 0
            ? left / rate
            : (Math.sqrt(Math.max(0, rate * rate + 2 * slope * left)) - rate) / slope;
    double nanos = Math.min(startNanos[piece] + seconds * 1e9, startNanos[piece + 1]);
    return Math.round(openingNanos + cycles * startNanos[pieces] + nanos);
  }

  private double openingRequests() {
    return fromRates[0] * openingNanos / 1e9;
  }

  private double slope(int piece) {
    return (toRates[piece] - fromRates[piece]) * 1e9 / (startNanos[piece + 1] - startNanos[piece]);
  }

  /** The last piece that starts at or before the value. Starts may be equal. */
  private static int pieceAt(double[] starts, double value) {
    int low = 0;
    int high = starts.length - 2;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (starts[middle] <= value) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
