package dev.storebench.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Waits for what another process does, with a margin wide enough for a busy machine. */
public final class Eventually {
  private Eventually() {}

  public static void holds(String fact, Callable<Boolean> condition) throws Exception {
    long startNanos = System.nanoTime();
    while (!condition.call()) {
      assertThat(System.nanoTime() - startNanos).as(fact).isLessThan(TimeUnit.SECONDS.toNanos(30));
      Thread.sleep(5);
    }
  }

  /** The file's content, once it ends in a line break. */
  public static String line(Path file) throws Exception {
    holds(file + " is written", () -> Files.exists(file) && Files.readString(file).endsWith("\n"));
    return Files.readString(file).strip();
  }

  public static void gone(long pid) throws Exception {
    holds("process " + pid + " is gone", () -> state(pid).matches("|Z.*"));
  }

  /** As ps shows it: T when stopped, Z when dead but not reaped, and empty when there is none. */
  public static String state(long pid) throws Exception {
    Process ps = new ProcessBuilder("ps", "-o", "stat=", "-p", Long.toString(pid)).start();
    return ps.inputReader().lines().findFirst().orElse("").strip();
  }
}
