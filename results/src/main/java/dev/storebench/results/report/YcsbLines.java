package dev.storebench.results.report;

import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.YcsbCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * A trial's figures under the names that YCSB gives them. One that was not measured is left out.
 */
public final class YcsbLines {
  /** Such as {@code [READ], Operations, 491}. */
  public record Line(String metric, String measurement, Number value) {}

  /** YCSB's {@code measurement.interval}: whether latency counts from the send or the due time. */
  public enum From {
    OP,
    INTENDED,
    BOTH
  }

  private static final class Sum {
    private final Histogram serviceTime = new Histogram(3);
    private final Histogram latency = new Histogram(3);
    private long failed;
  }

  private final Map<String, Sum> sums = new TreeMap<>();
  private final List<Line> lines = new ArrayList<>();
  private final YcsbCounts counts;
  private final List<Double> percentiles;

  private YcsbLines(YcsbCounts counts, List<Double> percentiles) {
    this.counts = counts;
    this.percentiles = percentiles;
  }

  /** The counts of a trial; empty unless its measured phase came to an end. */
  public static Optional<YcsbCounts> counts(TrialFolder folder) {
    return folder.events().stream()
        .filter(TrialEvent.Counted.class::isInstance)
        .map(event -> ((TrialEvent.Counted) event).ycsb())
        .findFirst();
  }

  /** None for a trial that measured nothing. */
  public static List<Line> of(
      TrialFolder folder, TrialResult result, From from, List<Double> percentiles) {
    Optional<YcsbCounts> counts = counts(folder);
    if (counts.isEmpty() || result.measuredS() == 0) {
      return List.of();
    }
    YcsbLines all = new YcsbLines(counts.get(), percentiles);
    folder.forEachInterval(interval -> interval.operations().forEach(all::add));
    counts
        .get()
        .halves()
        .forEach((name, half) -> half.addTo(all.sum(name).serviceTime, all.sum(name).latency));
    all.overall(result);
    all.sums.forEach((name, sum) -> all.operation(name, sum, from));
    all.verified();
    return List.copyOf(all.lines);
  }

  private void add(Interval.OperationTally tally) {
    Sum sum = sum(tally.operation());
    sum.serviceTime.add(tally.serviceTime());
    sum.latency.add(tally.latency());
    sum.failed += tally.requests().scheduled() - tally.requests().ok();
  }

  private Sum sum(String operation) {
    return sums.computeIfAbsent(operation, name -> new Sum());
  }

  private void overall(TrialResult result) {
    double millis = 1000 * result.measuredS();
    line("OVERALL", "RunTime(ms)", Math.max(1, Math.round(millis)));
    line("OVERALL", "Throughput(ops/sec)", result.whole().throughput());
    long count = 0;
    long collecting = 0;
    for (Map.Entry<String, YcsbCounts.Collector> entry : counts.collectors().entrySet()) {
      YcsbCounts.Collector one = entry.getValue();
      String name = "_" + entry.getKey().replace(' ', '_');
      collections("TOTAL_GCS" + name, name, one, millis);
      count += one.count();
      collecting += one.millis();
    }
    collections("TOTAL_GCs", "", new YcsbCounts.Collector(count, collecting), millis);
  }

  private void collections(String metric, String name, YcsbCounts.Collector work, double millis) {
    line(metric, "Count", work.count());
    line("TOTAL_GC_TIME" + name, "Time(ms)", work.millis());
    line("TOTAL_GC_TIME_%" + name, "Time(%)", 100.0 * work.millis() / millis);
  }

  private void operation(String operation, Sum sum, From from) {
    long ok = sum.serviceTime.getTotalCount();
    if (ok + sum.failed == 0) {
      return;
    }
    String name = operation.toUpperCase(Locale.ROOT);
    line(name, "Operations", ok);
    if (from == From.INTENDED) {
      intended(name, sum);
    } else {
      times(name, sum.serviceTime);
    }
    // YCSB has no such line for a read-modify-write, whose two halves are counted already.
    returned(name, "OK", operation.equals("read-modify-write") ? 0 : ok);
    // A request that was given up on counts as an error, whatever its late answer said.
    long notFound = Math.min(sum.failed, counts.notFound().getOrDefault(operation, 0L));
    long unexpected =
        Math.min(sum.failed - notFound, counts.unexpected().getOrDefault(operation, 0L));
    returned(name, "NOT_FOUND", notFound);
    returned(name, "UNEXPECTED_STATE", unexpected);
    returned(name, "ERROR", sum.failed - notFound - unexpected);
    if (sum.failed > 0) {
      line(name + "-FAILED", "Operations", sum.failed);
    }
    if (from == From.BOTH) {
      line("Intended-" + name, "Operations", ok);
      intended("Intended-" + name, sum);
    }
  }

  private void intended(String metric, Sum sum) {
    if (!counts.slipped()) {
      times(metric, sum.latency);
    }
  }

  private void times(String metric, Histogram nanos) {
    if (nanos.getTotalCount() == 0) {
      return;
    }
    line(metric, "AverageLatency(us)", nanos.getMean() / 1000);
    line(metric, "MinLatency(us)", nanos.getMinValue() / 1000);
    line(metric, "MaxLatency(us)", nanos.getMaxValue() / 1000);
    for (double percentile : percentiles) {
      line(
          metric,
          ordinal(percentile) + "PercentileLatency(us)",
          nanos.getValueAtPercentile(percentile) / 1000);
    }
  }

  private void verified() {
    YcsbCounts.Verified reads = counts.verified();
    long all = reads.right() + reads.wrong() + reads.absent();
    if (all > 0) {
      line("VERIFY", "Operations", all);
      returned("VERIFY", "OK", reads.right());
      returned("VERIFY", "UNEXPECTED_STATE", reads.wrong());
      returned("VERIFY", "ERROR", reads.absent());
    }
  }

  private void returned(String metric, String status, long count) {
    if (count > 0) {
      line(metric, "Return=" + status, count);
    }
  }

  private void line(String metric, String measurement, Number value) {
    lines.add(new Line(metric, measurement, value));
  }

  /** As YCSB writes it: 99th and 1st, but 99.9. */
  private static String ordinal(double percentile) {
    int whole = (int) percentile;
    if (whole != percentile) {
      return Double.toString(percentile);
    }
    int last = whole / 10 == 1 ? 0 : whole % 10;
    return whole + (last > 3 ? "th" : List.of("th", "st", "nd", "rd").get(last));
  }
}
