package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.results.raw.Counts;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Slice;
import java.net.URLEncoder;
import java.util.List;

/** An {@link Interval} without its histograms, which stand in the tagged log in the same order. */
record IntervalLine(
    long startNanos,
    long endNanos,
    boolean inFlightLimit,
    List<Operation> operations,
    List<Interval.ErrorTally> errors,
    List<Slice> slices) {
  static final String FILE = "intervals.jsonl";
  static final String TAGGED_LOG = "tagged.hlog";
  static final String LATENESS_TAG = "lateness";

  record Operation(String operation, Counts requests, long misses, long expired, long answered) {
    static Operation of(Interval.OperationTally tally) {
      return new Operation(
          tally.operation(), tally.requests(), tally.misses(), tally.expired(), tally.answered());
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
        interval.errors(),
        interval.slices());
  }
}
