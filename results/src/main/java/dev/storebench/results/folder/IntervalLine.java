package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.IntStream;

/** An {@link Interval} without its histograms and slices, which have files of their own. */
record IntervalLine(
    long startNanos,
    long endNanos,
    boolean inFlightLimit,
    List<Operation> operations,
    List<Interval.ErrorTally> errors) {
  static final String FILE = "intervals.jsonl";
  static final String TAGGED_LOG = "tagged.hlog";
  static final String LATENESS_TAG = "lateness";

  record Operation(String operation, Counts requests, long misses, long expired, long answered) {
    static Operation of(Interval.OperationTally tally) {
      return new Operation(
          tally.operation(), tally.requests(), tally.misses(), tally.expired(), tally.answered());
    }

    Operation plus(Operation other) {
      return new Operation(
          operation,
          requests.plus(other.requests),
          misses + other.misses,
          expired + other.expired,
          answered + other.answered);
    }

    String latencyTag() {
      return URLEncoder.encode(operation, UTF_8) + ".latency";
    }

    String serviceTimeTag() {
      return URLEncoder.encode(operation, UTF_8) + ".service-time";
    }
  }

  static IntervalLine of(Interval interval) {
    return new IntervalLine(
        interval.startNanos(),
        interval.endNanos(),
        interval.inFlightLimit(),
        interval.operations().stream().map(Operation::of).toList(),
        interval.errors());
  }

  /** Whether one line can stand for this and the next, and blur neither errors nor the limit. */
  boolean joins(IntervalLine next) {
    return errors.isEmpty()
        && next.errors.isEmpty()
        && inFlightLimit == next.inFlightLimit
        && names().equals(next.names());
  }

  /** The one line for this and a next that it {@link #joins}. */
  IntervalLine plus(IntervalLine next) {
    return new IntervalLine(
        startNanos,
        next.endNanos,
        inFlightLimit,
        IntStream.range(0, operations.size())
            .mapToObj(i -> operations.get(i).plus(next.operations.get(i)))
            .toList(),
        errors);
  }

  private List<String> names() {
    return operations.stream().map(Operation::operation).toList();
  }
}
