package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;

/** Makes a trial's appends and ranges. Both follow from the request's number and due time alone. */
final class SeriesRequests {
  private final DataSet data;
  private final Series series;
  private final Popularity popularity;
  private final double secondsPerRequest;
  private final long loadedSeconds;
  private final long firstId;

  SeriesRequests(DataSet data, long firstNew) {
    PortableWorkload workload = data.workload();
    this.data = data;
    series = workload.series();
    popularity = new Popularity(workload.keys(), series.count());
    secondsPerRequest = workload.mix().share(Operation.APPEND) / series.count();
    loadedSeconds = series.loadedIn(0, data.records());
    firstId = data.records() + firstNew;
  }

  void fillAppend(long index, long dueNanos, long keyBits, long valueBits, Request into) {
    data.key(popularity.pick(index, dueNanos, keyBits), into.key());
    into.setTimeMillis(Series.millisOf(loadedSeconds + (long) (index * secondsPerRequest)));
    into.setItemId(firstId + index);
    data.values().writeItem(valueBits, into.item());
  }

  /** Returns how many loaded items the answer must have. */
  int fillRange(long index, long dueNanos, long keyBits, Request into) {
    long chosen = popularity.pick(index, dueNanos, keyBits);
    long until = loadedSeconds + (long) Math.ceil(index * secondsPerRequest);
    long from = Math.max(0, until - series.window());
    data.key(chosen, into.key());
    into.setTimeMillis(Series.millisOf(from));
    into.setUntilMillis(Series.millisOf(until));
    into.setLimit(series.limit());
    long loaded = series.loadedIn(chosen, data.records()) - from;
    return (int) Math.max(0, Math.min(series.limit(), loaded));
  }
}
