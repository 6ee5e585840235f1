package dev.storebench.results.analysis;

import dev.storebench.config.Names;
import dev.storebench.results.analysis.Tenths.Tenth;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialHeader;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Tells whether the judged phase ended otherwise than it began. Each of its last three tenths must
 * differ from each of its first three, which neither noise nor one hiccup brings about.
 */
final class Trend {
  private static final double LEAST_RATIO = 1.25;
  private static final double LIKE_LOAD = 1.1;
  private static final long LEAST_REQUESTS = 100;

  /** In a shorter phase, one hiccup can cover three tenths. */
  private static final long SHORTEST_TENTH_NANOS = 1_000_000_000L;

  /** A sleeping worker's waking varies by about this much, whatever the store does. */
  private static final double LEAST_CHANGE_NANOS = 50_000;

  private final Tenths tenths;
  private final TrialHeader header;

  Trend(Tenths tenths, TrialHeader header) {
    this.tenths = tenths;
    this.header = header;
  }

  Optional<Warning> warning() {
    if (tenths.widthNanos() < SHORTEST_TENTH_NANOS || (header.shape() != null && !likeLoads())) {
      return Optional.empty();
    }
    return throughput()
        .or(() -> latency(Lane.READS))
        .or(() -> latency(Lane.WRITES))
        .map(
            change ->
                new Warning(
                    "not-steady",
                    (header.baselineNanos() == null ? "The measured phase" : "The baseline")
                        + " was not steady: between its first and its last tenth, "
                        + change
                        + ". The figures depend on how long the run is. Try a longer warmup."));
  }

  /** Latency follows the load, so it shows a trend of the store's only between like loads. */
  private boolean likeLoads() {
    long early = tenths.early().stream().mapToLong(tenth -> tenth.both().scheduled()).sum();
    long late = tenths.late().stream().mapToLong(tenth -> tenth.both().scheduled()).sum();
    return Math.max(early, late) <= LIKE_LOAD * Math.min(early, late);
  }

  /** At a fixed rate the schedule sets the throughput. */
  private Optional<String> throughput() {
    ToDoubleFunction<Tenth> ok = tenth -> (double) tenth.both().ok();
    // A store that slowed to a crawl has few requests at one end, and that is the finding.
    boolean enough =
        Stream.of(tenths.early(), tenths.late())
            .anyMatch(end -> end.stream().allMatch(tenth -> tenth.both().ok() >= LEAST_REQUESTS));
    return header.rate() != null || !enough
        ? Optional.empty()
        : change(ok, 0, count -> Words.number(count * 1e9 / (double) tenths.widthNanos()))
            .map(change -> "the throughput " + change + " requests a second");
  }

  /** By lane, since the median of quick reads and slow writes together jumps with the mix. */
  private Optional<String> latency(Lane lane) {
    if (Stream.concat(tenths.early().stream(), tenths.late().stream())
        .anyMatch(tenth -> tenth.of(lane).ok() < LEAST_REQUESTS)) {
      return Optional.empty();
    }
    return change(tenth -> tenth.of(lane).okMedianNanos(), LEAST_CHANGE_NANOS, Words::time)
        .map(change -> "the median latency of " + Names.of(lane) + " " + change);
  }

  private Optional<String> change(
      ToDoubleFunction<Tenth> figure, double least, DoubleFunction<String> words) {
    DoubleSummaryStatistics early = tenths.early().stream().mapToDouble(figure).summaryStatistics();
    DoubleSummaryStatistics late = tenths.late().stream().mapToDouble(figure).summaryStatistics();
    boolean rose = above(late, early, least);
    if (!rose && !above(early, late, least)) {
      return Optional.empty();
    }
    return Optional.of(
        (rose ? "rose from " : "fell from ")
            + words.apply(figure.applyAsDouble(tenths.first()))
            + " to "
            + words.apply(figure.applyAsDouble(tenths.last())));
  }

  private static boolean above(
      DoubleSummaryStatistics high, DoubleSummaryStatistics low, double least) {
    return high.getMin() > Math.max(LEAST_RATIO * low.getMax(), low.getMax() + least);
  }
}
