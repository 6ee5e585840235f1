package dev.storebench.engine.load;

import dev.storebench.config.Generator;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Due times that follow from the pace alone. Claiming allocates nothing and takes no lock.
 *
 * <p>Under a curve, requests are drawn at its peak rate, and time is then stretched wherever it is
 * lower. So even and Poisson arrivals both follow its integral.
 *
 * <p>One of N generators claims every Nth request of the whole schedule, under that one's number.
 */
final class PacedSchedule implements Schedule {

  private final @Nullable RateCurve curve;
  private final boolean even;
  private final double meanGapNanos;
  private final long warmupRequests;
  private final long seed;
  private final int first;
  private final int stride;
  private final AtomicLong next = new AtomicLong();

  /**
   * The unstretched due time of request {@code i} stands at {@code i & 1} from before {@code next}
   * reaches it. Due times only rise, so keeping the greater one makes a stalled thread's late write
   * harmless.
   */
  private final AtomicLongArray due = new AtomicLongArray(2);

  PacedSchedule(Pace pace, double rate) {
    this(pace, rate, Generator.ALONE);
  }

  PacedSchedule(Pace pace, double rate, Generator generator) {
    first = generator.number() - 1;
    stride = generator.count();
    even = pace.arrivals() == Arrivals.EVEN;
    curve = pace.curve();
    meanGapNanos = 1e9 / (curve == null ? rate : curve.peakRate());
    long warmupNanos =
        curve == null
            ? pace.warmup().toNanos()
            : (long) (-curve.requestsUntil(-pace.warmup().toNanos()) * meanGapNanos);
    warmupRequests = (long) (warmupNanos / meanGapNanos);
    seed = SplitMix.scramble(pace.seed());
    due.set(0, dueOf(0, -warmupNanos));
    due.set(1, Long.MIN_VALUE);
  }

  @Override
  public boolean claim(Ticket ticket, long beforeNanos) {
    while (true) {
      long index = next.get();
      long drawnNanos = due.get((int) index & 1);
      if (index != next.get()) {
        continue;
      }
      long dueNanos = stretched(drawnNanos);
      if (dueNanos >= beforeNanos) {
        return false;
      }
      due.accumulateAndGet((int) (index + 1) & 1, dueOf(index + 1, drawnNanos), Math::max);
      if (next.compareAndSet(index, index + 1)) {
        ticket.index = first + index * stride;
        ticket.dueNanos = dueNanos;
        return true;
      }
    }
  }

  @Override
  public long nextDueNanos() {
    while (true) {
      long index = next.get();
      long drawnNanos = due.get((int) index & 1);
      if (index == next.get()) {
        return stretched(drawnNanos);
      }
    }
  }

  @Override
  public long requestsIn(long nanos) {
    if (curve == null) {
      return (long) (nanos / meanGapNanos) / stride;
    }
    long fromNanos = nextDueNanos();
    return (long) (curve.requestsUntil(fromNanos + nanos) - curve.requestsUntil(fromNanos))
        / stride;
  }

  private long stretched(long drawnNanos) {
    return curve == null ? drawnNanos : curve.nanosAt(drawnNanos / meanGapNanos);
  }

  private long dueOf(long index, long previousNanos) {
    long number = first + index * stride;
    if (even) {
      return Math.round((number - warmupRequests) * meanGapNanos);
    }
    long dueNanos = previousNanos;
    for (long each = Math.max(0, number - stride + 1); each <= number; each++) {
      double uniform = ((SplitMix.scramble(seed + each * SplitMix.STEP) >>> 11) + 0.5) * 0x1p-53;
      // StrictMath, since threads in compiled and in interpreted code must agree to the last bit.
      dueNanos += Math.round(-StrictMath.log(uniform) * meanGapNanos);
    }
    return dueNanos;
  }
}
