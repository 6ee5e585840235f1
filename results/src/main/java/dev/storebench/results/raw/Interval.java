package dev.storebench.results.raw;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * The requests due in a few seconds of a trial, written once all of them have ended. Intervals
 * follow each other from time 0 without gaps, and start on slice edges. The last one ends with the
 * measured phase, and also carries the slices after it, in which its requests were still ending.
 *
 * <p>Histograms hold nanoseconds with three significant digits. The engine reuses them, so they are
 * valid only during the call that hands them over. So are the latencies of slices that were read
 * from a file.
 *
 * @param lateness how late the harness itself was with each request, ok or not. Time spent waiting
 *     because of the store counts as 0
 * @param inFlightLimit whether a request had to wait because {@code max-in-flight} was reached
 */
public record Interval(
    long startNanos,
    long endNanos,
    List<OperationTally> operations,
    List<ErrorTally> errors,
    List<Slice> slices,
    Histogram lateness,
    boolean inFlightLimit) {

  /**
   * One operation's share of an interval.
   *
   * @param misses ok requests that found no record, in a workload that removes records
   * @param expired requests that were not ok and had waited about the whole time-out
   * @param answered ok answers that came between the interval's start and end, whenever they were
   *     due. Beside {@code requests.ok()} it shows a backlog growing or draining
   * @param latency of the ok requests, from due time to answer
   * @param serviceTime of the ok requests, from send to answer
   */
  public record OperationTally(
      String operation,
      Counts requests,
      long misses,
      long expired,
      long answered,
      Histogram latency,
      Histogram serviceTime) {}

  /** The errors of one class, with one sample message that holds no secret. */
  public record ErrorTally(String errorClass, Outcome outcome, long count, String sample) {
    /** One tally for each class and outcome, in the order of their first ones, with that sample. */
    public static List<ErrorTally> sum(List<ErrorTally> earlier, List<ErrorTally> later) {
      Map<List<?>, ErrorTally> sums = new LinkedHashMap<>();
      Stream.concat(earlier.stream(), later.stream())
          .forEach(one -> sums.merge(List.of(one.errorClass, one.outcome), one, ErrorTally::plus));
      return List.copyOf(sums.values());
    }

    private ErrorTally plus(ErrorTally more) {
      return new ErrorTally(errorClass, outcome, count + more.count, sample);
    }
  }
}
