package dev.storebench.benchmarks.requests;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.benchmarks.Definitions;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Choosing a record by each distribution, and that with spelling its key. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class KeyBenchmark {
  @Param({"uniform", "zipf", "ycsb-zipfian", "latest", "hotspot", "exponential"})
  public String distribution;

  @Param({"1000000", "5000000000"})
  public long records;

  private final Bytes key = new Bytes();
  private LongUnaryOperator chooser;
  private DataSet data;
  private long index;

  @Setup
  public void setUp() {
    PortableWorkload workload =
        Definitions.workload("{keys: " + distribution + ", mix: {read: 1}}");
    chooser = workload.keys().distribution().over(records);
    data = new DataSet(workload, records, 1);
  }

  @Benchmark
  public long choose() {
    return chooser.applyAsLong(SplitMix.draw(1, index++));
  }

  @Benchmark
  public Bytes chooseAndSpell() {
    data.key(choose(), key);
    return key;
  }
}
