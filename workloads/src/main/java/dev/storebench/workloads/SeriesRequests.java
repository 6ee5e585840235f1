package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.util.function.LongUnaryOperator;

/** Makes a trial's appends and ranges. Both follow from the request's number alone. */
final class SeriesRequests {
  private final DataSet data;
  private final Series series;
  private final LongUnaryOperator chooser;
  private final boolean sequential;
  private final double secondsPerRequest;
  private final long loadedSeconds;
  private final long firstId;

  SeriesRequests(DataSet data, long firstNew) {
    PortableWorkload workload = data.workload();
    this.data = data;
    series = workload.series();
    chooser = workload.keys().distribution().over(series.count());
    sequential = workload.keys().distribution() instanceof KeyDistribution.Sequential;
    secondsPerRequest = workload.mix().share(Operation.APPEND) / series.count();
    loadedSeconds = series.loadedIn(0, data.records());
    firstId = data.records() + firstNew;
  }

  void fillAppend(long index, long keyBits, long valueBits, Request into) {
    data.key(choose(index, keyBits), into.key());
    into.setTimeMillis(Series.millisOf(loadedSeconds + (long) (index * secondsPerRequest)));
    into.setItemId(firstId + index);
    data.values().writeItem(valueBits, into.item());
  }

  /** Returns how many loaded items the answer must have. */
  int fillRange(long index, long keyBits, Request into) {
    long chosen = choose(index, keyBits);
    long until = loadedSeconds + (long) Math.ceil(index * secondsPerRequest);
    long from = Math.max(0, until - series.window());
    data.key(chosen, into.key());
    into.setTimeMillis(Series.millisOf(from));
    into.setUntilMillis(Series.millisOf(until));
    into.setLimit(series.limit());
    long loaded = series.loadedIn(chosen, data.records()) - from;
    return (int) Math.max(0, Math.min(series.limit(), loaded));
  }

  private long choose(long index, long bits) {
    return chooser.applyAsLong(sequential ? index : bits);
  }
}
