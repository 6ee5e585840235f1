package dev.storebench.benchmarks.peers;

import dev.storebench.benchmarks.bare.EmbeddedBenchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Statistics;

/** {@link EmbeddedBenchmark} as a peer: one fork counts, and another times. */
final class Jmh {
  private Jmh() {}

  static Sample embedded(Timing timing, String type) throws RunnerException {
    double perSecond = run(timing, type, Mode.Throughput).getScore() * 1e6;
    Statistics micros = run(timing, type, Mode.SampleTime).getStatistics();
    return new Sample(
        perSecond, Double.NaN, Double.NaN, micros.getPercentile(50), micros.getPercentile(99));
  }

  private static Result<?> run(Timing timing, String type, Mode mode) throws RunnerException {
    return new Runner(
            new OptionsBuilder()
                .include(EmbeddedBenchmark.class.getName())
                .param("store", type)
                .mode(mode)
                .forks(1)
                .jvmArgs(BareLoop.JVM_OPTIONS.toArray(String[]::new))
                .warmupIterations(timing.warmupSeconds())
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(1)
                .measurementTime(TimeValue.seconds(timing.seconds()))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build())
        .run()
        .iterator()
        .next()
        .getPrimaryResult();
  }
}
