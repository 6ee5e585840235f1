package dev.storebench.benchmarks.requests;

import dev.storebench.adapters.api.Request;
import dev.storebench.benchmarks.Definitions;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.RequestStream;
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

/** Making a whole request of each built-in workload, on a million records. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class RequestBenchmark {
  @Param({"ycsb-a", "ycsb-b", "ycsb-c", "ycsb-d", "ycsb-e", "ycsb-f"})
  public String name;

  private Cursor cursor;
  private Request request;
  private long index;

  @Setup
  public void setUp() {
    PortableWorkload workload = Definitions.workload(name);
    cursor = new RequestStream(new DataSet(workload, 1_000_000, 1), 1, 1).cursor();
    request = new Request(workload.layout());
  }

  @Benchmark
  public Request fill() {
    cursor.fill(index++, request);
    cursor.acknowledged();
    return request;
  }
}
