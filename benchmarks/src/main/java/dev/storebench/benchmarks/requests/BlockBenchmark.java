package dev.storebench.benchmarks.requests;

import dev.storebench.benchmarks.Definitions;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.RequestBlock;
import dev.storebench.workloads.RequestStream;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Making a request as one of a block, as a closed loop does, on a million records. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class BlockBenchmark {
  @Param({"ycsb-a", "ycsb-c"})
  public String name;

  private RequestBlock block;
  private long first;

  @Setup
  public void setUp() {
    DataSet data = new DataSet(Definitions.workload(name), 1_000_000, 1);
    block = new RequestStream(data, 1, 1).block(1).orElseThrow();
  }

  @Benchmark
  @OperationsPerInvocation(RequestBlock.SIZE)
  public RequestBlock make() {
    block.make(first);
    first += RequestBlock.SIZE;
    return block;
  }
}
