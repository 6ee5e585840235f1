package dev.storebench.benchmarks.peers;

import dev.storebench.engine.trial.TrialMain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A Java agent that counts what a trial's JVM allocates. It changes no class. Its window opens once
 * the trial has written its first interval, and so lies within the measured phase.
 */
public final class AllocationAgent {
  /** How much longer than the window the measured phase must be. */
  static final int MARGIN_SECONDS = 3;

  private AllocationAgent() {}

  /** The JVM's option, for a run of {@code noop} into this folder. */
  static String option(int seconds, Path run) {
    return "\"-javaagent:" + Program.JAR + "=" + seconds + "," + run + "\"";
  }

  static double bytesPerSecond(Path run) throws IOException {
    return Sample.parse(Files.readString(run.resolve("allocated"))).bytesPerSecond();
  }

  public static void premain(String argument) {
    if (System.getProperty("sun.java.command", "").startsWith(TrialMain.class.getName())) {
      String[] parts = argument.split(",", 2);
      Thread watcher = new Thread(() -> watch(Integer.parseInt(parts[0]), Path.of(parts[1])));
      watcher.setDaemon(true);
      watcher.start();
    }
  }

  private static void watch(int seconds, Path run) {
    Path intervals = run.resolve("trials/001-noop/intervals.jsonl");
    Window window = new Window();
    try {
      while (intervals.toFile().length() == 0) {
        Thread.sleep(20);
      }
      // Whole seconds from half-way between two intervals hold each second's work exactly once.
      Thread.sleep(500);
      Sample sample = window.over(seconds, () -> 0);
      if (Files.readAllLines(intervals).size() < seconds + MARGIN_SECONDS) {
        Files.writeString(run.resolve("allocated"), sample.line());
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
