package dev.storebench.benchmarks.bare;

import dev.storebench.benchmarks.Scratch;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Workload A on an embedded store, counted and timed by JMH: a check on the engine's figures. */
@BenchmarkMode({Mode.Throughput, Mode.SampleTime})
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class EmbeddedBenchmark {
  @Param({"rocksdb", "sqlite"})
  public String store;

  private Scratch folder;
  private Driver driver;
  private Caller caller;

  @Setup
  public void setUp() throws Exception {
    folder = Scratch.create();
    Stock stock = Stock.load(store, folder.path().toString(), "ycsb-a", 1);
    driver = stock.openBare();
    caller = new Caller(stock, driver, 0);
  }

  @Benchmark
  public void request() throws Exception {
    caller.next();
  }

  @TearDown
  public void tearDown() throws Exception {
    driver.close();
    folder.close();
  }
}
