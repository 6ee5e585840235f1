package dev.storebench.benchmarks.peers;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;

/** The rows on a store that does nothing: workload A, beside YCSB or beside ourselves. */
record NoopRows(Timing timing) {
  static final long RECORDS = 1_000_000;

  private static final long SLOW = 1_000;
  private static final long FAST = 500_000;

  private record Allocation(double closedBytes, double openBytes, double kilobytesPerSecond) {
    static Allocation of(Sample closed, Sample slow, Sample fast) {
      double eachFurther =
          (fast.bytesPerSecond() - slow.bytesPerSecond()) / (fast.perSecond() - slow.perSecond());
      return new Allocation(closed.bytesPerRequest(), eachFurther, slow.bytesPerSecond() / 1024);
    }
  }

  List<Line> oneThread() throws Exception {
    List<List<Sample>> runs =
        timing.alternate(
            List.of(
                closed(1)::closed,
                () -> Ycsb.closed(timing, 1),
                () -> Program.jvm(List.of(), ClockLoop.class)));
    String measure = "`noop`, one thread, requests/s";
    List<Sample> ours = runs.get(0);
    return List.of(
        Line.of(measure, Sample::perSecond, ours, Ycsb.NAME, runs.get(1), Target.atLeast(2.5)),
        Line.of(
            "its CPU a request, microseconds",
            Sample::cpuMicrosPerRequest,
            ours,
            Ycsb.NAME,
            runs.get(1),
            Target.NONE),
        Line.of(measure, Sample::perSecond, ours, "one clock read", runs.get(2), Target.NONE));
  }

  List<Line> twoThreads() throws Exception {
    List<List<Sample>> runs =
        timing.alternate(List.of(closed(2)::closed, () -> Ycsb.closed(timing, 2)));
    String measure = "`noop`, two threads, requests/s";
    return List.of(
        Line.of(
            measure, Sample::perSecond, runs.get(0), Ycsb.NAME, runs.get(1), Target.atLeast(3)));
  }

  List<Line> allocation() throws Exception {
    Callable<Allocation> storebench =
        () ->
            Allocation.of(closed(1).allocating(), open(SLOW).allocating(), open(FAST).allocating());
    Callable<Allocation> ycsb =
        () ->
            Allocation.of(
                Ycsb.closed(timing, 1),
                Ycsb.open(timing, SLOW, false),
                Ycsb.open(timing, FAST, false));
    List<List<Allocation>> runs = timing.alternate(List.of(storebench, ycsb));
    List<Allocation> ours = runs.get(0);
    List<Allocation> theirs = runs.get(1);
    String closed = "bytes a request, closed loop";
    String open = "bytes for each further request, open loop";
    String rest = "KB allocated a second, at 1,000/s";
    return List.of(
        Line.of(closed, Allocation::closedBytes, ours, Ycsb.NAME, theirs, Target.NO_BYTES),
        Line.of(open, Allocation::openBytes, ours, Ycsb.NAME, theirs, Target.NO_BYTES),
        Line.of(rest, Allocation::kilobytesPerSecond, ours, Ycsb.NAME, theirs, Target.NONE));
  }

  List<Line> punctuality(long rate) throws Exception {
    List<List<Sample>> runs =
        timing.alternate(
            List.of(
                open(rate)::open,
                () -> Ycsb.open(timing, rate, false),
                open(rate).with("--pacing=spin")::open,
                () -> Ycsb.open(timing, rate, true)));
    List<Sample> ours = runs.get(0);
    List<Sample> ycsb = runs.get(1);
    List<Sample> spin = runs.get(2);
    List<Sample> ycsbSpin = runs.get(3);
    String p99 = String.format(Locale.ROOT, "p99 at %,d/s, microseconds", rate);
    String spinning = p99 + ", `pacing: spin`";
    String cpu = "its CPU, cores";
    String peer = "YCSB, `spin.sleep`";
    return List.of(
        Line.of(p99, Sample::p99Micros, ours, Ycsb.NAME, ycsb, Target.atMost(1)),
        Line.of(cpu, Sample::cores, ours, Ycsb.NAME, ycsb, Target.NONE),
        Line.of(spinning, Sample::p99Micros, spin, Ycsb.NAME, ycsb, Target.atMost(0.5)),
        Line.of(spinning, Sample::p99Micros, spin, peer, ycsbSpin, Target.NONE),
        Line.of(cpu, Sample::cores, spin, peer, ycsbSpin, Target.NONE));
  }

  List<Line> highestRate() throws Exception {
    List<List<Double>> runs =
        timing.alternate(
            List.of(
                () -> RateSearch.highest(rate -> open(rate).open()),
                () -> RateSearch.highest(rate -> Ycsb.open(timing, rate, false))));
    String measure = "highest rate with p99 under 1 ms, requests/s";
    return List.of(new Line(measure, runs.get(0), Ycsb.NAME, runs.get(1), Target.atLeast(2)));
  }

  List<Line> memory() throws Exception {
    List<List<Double>> runs =
        timing.alternate(
            List.of(
                closed(1)::peakMegabytes,
                noop(timing, 10 * RECORDS, 1)::peakMegabytes,
                noop(timing.lasting(10 * timing.seconds()), RECORDS, 1)::peakMegabytes));
    String measure = "peak memory at ten times the %s, MB";
    Target target = Target.atMost(1.2);
    return List.of(
        new Line(measure.formatted("records"), runs.get(1), "ourselves", runs.get(0), target),
        new Line(measure.formatted("duration"), runs.get(2), "ourselves", runs.get(0), target));
  }

  private Ours closed(int threads) {
    return noop(timing, RECORDS, threads);
  }

  /** One worker and even gaps, which is all that YCSB's one thread has. */
  private Ours open(long rate) {
    return closed(1).with("--rate=" + rate, "--arrivals=even", "--max-in-flight=1");
  }

  private static Ours noop(Timing timing, long records, int threads) {
    return new Ours(timing, List.of("--store=noop", "--workload=ycsb-a"))
        .with("--records=" + records, "--connections=" + threads);
  }
}
