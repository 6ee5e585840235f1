package dev.storebench.engine.usage;

import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One figure of what some threads have used since the first look at them. */
final class Threads {
  private final Gauges gauges;
  private final Predicate<String> named;
  private final BinaryOperator<Long> together;
  private Map<Long, Long> atStart = Map.of();

  private Threads(Gauges gauges, Predicate<String> named, BinaryOperator<Long> together) {
    this.gauges = gauges;
    this.named = named;
    this.together = together;
  }

  static Threads busiest(Gauges gauges) {
    return new Threads(gauges, name -> true, Math::max);
  }

  /** The sum of those in a trial's JVM that never call the store: its own, and the compiler's. */
  static Threads pacing(Gauges gauges) {
    return new Threads(
        gauges,
        name -> name.startsWith(Sampler.PACING_THREAD) || name.matches("C[12] Compiler.*"),
        Long::sum);
  }

  /** Null if no such thread can be seen. */
  @Nullable Long millis(List<Long> pids) {
    Map<Long, Long> now = gauges.threadMillis(pids, named);
    if (atStart.isEmpty()) {
      atStart = now;
    }
    return now.entrySet().stream()
        .map(thread -> Math.max(0, thread.getValue() - atStart.getOrDefault(thread.getKey(), 0L)))
        .reduce(together)
        .orElse(null);
  }
}
