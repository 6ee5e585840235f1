package dev.storebench.benchmarks.peers;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import site.ycsb.Client;
import site.ycsb.measurements.Measurements;

/**
 * YCSB's own client on workload A. A second thread reads the summary that YCSB's status lines
 * print, before and after the measured time, so the figures leave out a warm-up as ours do.
 */
final class Ycsb {
  static final String NAME = "YCSB";

  private static final Pattern COUNT = Pattern.compile("(?:READ|UPDATE): Count=(\\d+)");
  private static final Pattern READ_P99 = Pattern.compile("READ: [^]]* 99=(\\d+)");

  private String summary = "";
  private long made;

  private Ycsb() {}

  static Sample closed(Timing timing, int threads) throws IOException, InterruptedException {
    return run(timing, "threadcount=" + threads);
  }

  /** One thread. It records from the due time only, which costs YCSB less than both ways. */
  static Sample open(Timing timing, long rate, boolean spin)
      throws IOException, InterruptedException {
    return run(timing, "measurement.interval=intended target=" + rate + " spin.sleep=" + spin);
  }

  private static Sample run(Timing timing, String properties)
      throws IOException, InterruptedException {
    String classPath = Program.JAR.resolveSibling("ycsb") + "/*" + File.pathSeparator + Program.JAR;
    return Program.jvm(
        List.of("-cp", classPath, "-Duser.language=en"),
        Ycsb.class,
        timing.warmupSeconds(),
        timing.seconds(),
        "workload=site.ycsb.workloads.CoreWorkload requestdistribution=zipfian"
            + " operationcount=2000000000"
            + " readproportion=0.5 updateproportion=0.5 recordcount="
            + NoopRows.RECORDS
            + " "
            + properties);
  }

  public static void main(String[] arguments) throws InterruptedException {
    List<String> command = new ArrayList<>(List.of("-t", "-db", DoNothingDb.class.getName()));
    Properties properties = new Properties();
    for (String property : arguments[2].split(" ", -1)) {
      command.addAll(List.of("-p", property));
      String[] parts = property.split("=", 2);
      properties.setProperty(parts[0], parts[1]);
    }
    // The client sets the same, but this thread may ask for the measurements first.
    Measurements.setProperties(properties);
    Thread client = new Thread(() -> Client.main(command.toArray(String[]::new)));
    client.start();
    Ycsb ycsb = new Ycsb();
    while (ycsb.requests() == 0 && client.isAlive()) {
      Thread.sleep(20);
    }
    Sample sample =
        new Window()
            .after(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]), ycsb::requests);
    Matcher p99 = READ_P99.matcher(ycsb.summary);
    if (!p99.find() || sample.perSecond() == 0) {
      System.err.println("YCSB made no reads: " + ycsb.summary);
      System.exit(3);
    }
    System.out.println(sample.withP99(Double.parseDouble(p99.group(1))).line());
    System.exit(0);
  }

  /** Each summary covers the time since the one before. */
  private long requests() {
    summary = Measurements.getMeasurements().getSummary();
    made +=
        COUNT.matcher(summary).results().mapToLong(found -> Long.parseLong(found.group(1))).sum();
    return made;
  }
}
