package dev.storebench.benchmarks.peers;

import dev.storebench.benchmarks.Scratch;
import dev.storebench.benchmarks.bare.Caller;
import dev.storebench.benchmarks.bare.Driver;
import dev.storebench.benchmarks.bare.Stock;
import dev.storebench.engine.run.JavaCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** A closed loop on a driver that reads no clock and records nothing but a count. */
final class BareLoop {
  /** A trial's heap and silence, so that neither collections nor logs are the difference. */
  static final List<String> JVM_OPTIONS =
      Stream.concat(
              Stream.of(
                  "-Xms256m", "-Xmx480m", "-XX:MetaspaceSize=128m", "-XX:MaxTenuringThreshold=1"),
              JavaCommand.NO_DRIVER_LOGS.entrySet().stream().map(property -> "-D" + property))
          .toList();

  private BareLoop() {}

  static Sample onServer(Timing timing, String type, String url, int threads)
      throws IOException, InterruptedException {
    return Program.jvm(
        JVM_OPTIONS, BareLoop.class, type, url, threads, timing.warmupSeconds(), timing.seconds());
  }

  static Sample embedded(Timing timing, String type) throws IOException, InterruptedException {
    try (Scratch folder = Scratch.create()) {
      return onServer(timing, type, folder.path().toString(), 1);
    }
  }

  public static void main(String[] arguments) {
    // Without an exit, a driver's threads would keep the JVM after a failure.
    try {
      int threads = Integer.parseInt(arguments[2]);
      Timing timing = new Timing(1, Integer.parseInt(arguments[3]), Integer.parseInt(arguments[4]));
      try (Stock stock = Stock.load(arguments[0], arguments[1], "ycsb-a", threads)) {
        System.out.println(measure(stock, threads, timing).line());
      }
      System.exit(0);
    } catch (Exception e) {
      System.err.println(e);
      System.exit(3);
    }
  }

  private static Sample measure(Stock stock, int threads, Timing timing) throws Exception {
    Driver driver = stock.openBare();
    LongAdder requests = new LongAdder();
    AtomicBoolean over = new AtomicBoolean();
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Future<?>> loops = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      Caller caller = new Caller(stock, driver, thread);
      loops.add(
          pool.submit(
              () -> {
                while (!over.get()) {
                  caller.next();
                  requests.increment();
                }
                return caller;
              }));
    }
    Sample sample = new Window().after(timing.warmupSeconds(), timing.seconds(), requests::sum);
    over.set(true);
    for (Future<?> loop : loops) {
      loop.get();
    }
    driver.close();
    return sample;
  }
}
