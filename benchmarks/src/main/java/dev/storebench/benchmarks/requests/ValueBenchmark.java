package dev.storebench.benchmarks.requests;

import dev.storebench.adapters.api.Request;
import dev.storebench.benchmarks.Definitions;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import java.util.concurrent.TimeUnit;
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

/** Filling one field with fresh bytes. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class ValueBenchmark {
  @Param({"100", "16kb"})
  public String size;

  @Param({"0%", "50%"})
  public String compressible;

  private DataSet data;
  private Request request;
  private long seed;

  @Setup
  public void setUp() {
    PortableWorkload workload =
        Definitions.workload(
            "{value: {fields: 1, size: %s, compressible: %s}, mix: {upsert: 1}}"
                .formatted(size, compressible));
    data = new DataSet(workload, 1, 1);
    request = new Request(workload.layout());
  }

  @Benchmark
  public Request fill() {
    data.fillValues(seed++, request);
    return request;
  }
}
