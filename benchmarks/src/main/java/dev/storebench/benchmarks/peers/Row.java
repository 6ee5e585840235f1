package dev.storebench.benchmarks.peers;

import java.util.List;
import java.util.Locale;

/** What can be run, in the default order. The defaults fit the whole into about 18 minutes. */
enum Row {
  NOOP_1(3, 5),
  NOOP_2(3, 5),
  ALLOCATION(1, 3),
  P99_1K(2, 3),
  P99_10K(2, 3),
  P99_100K(2, 3),
  HIGHEST_RATE(2, 2),
  MEMORY(1, 2),
  ROCKSDB(2, 3),
  SQLITE(2, 3),
  REDIS(2, 3),
  REDIS_BENCHMARK(2, 2),
  POSTGRES(2, 4),
  MONGODB(2, 8),
  CASSANDRA(2, 8);

  final int rounds;
  final int warmupSeconds;

  Row(int rounds, int warmupSeconds) {
    this.rounds = rounds;
    this.warmupSeconds = warmupSeconds;
  }

  List<Line> measure(Timing timing) throws Exception {
    NoopRows noop = new NoopRows(timing);
    StoreRows stores = new StoreRows(timing);
    return switch (this) {
      case NOOP_1 -> noop.oneThread();
      case NOOP_2 -> noop.twoThreads();
      case ALLOCATION -> noop.allocation();
      case P99_1K -> noop.punctuality(1_000);
      case P99_10K -> noop.punctuality(10_000);
      case P99_100K -> noop.punctuality(100_000);
      case HIGHEST_RATE -> noop.highestRate();
      case MEMORY -> noop.memory();
      case ROCKSDB, SQLITE -> stores.embedded(toString());
      case REDIS, POSTGRES, MONGODB, CASSANDRA -> stores.server(toString());
      case REDIS_BENCHMARK -> stores.redisBenchmark();
    };
  }

  /** Its name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
