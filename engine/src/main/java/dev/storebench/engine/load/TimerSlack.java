package dev.storebench.engine.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Linux wakes a sleeping thread up to 50 µs late on purpose, which every latency would hold. */
public final class TimerSlack {
  private static final Path THREAD = Path.of("/proc/thread-self");

  private TimerSlack() {}

  /** Takes that slack from this thread, and from the threads that it starts from now on. */
  public static void remove() {
    try {
      // A thread has this file only under its id at the top of /proc.
      Path own = THREAD.resolveSibling(Files.readSymbolicLink(THREAD).getFileName());
      Files.writeString(own.resolve("timerslack_ns"), "1");
    } catch (IOException notLinux) {
      // The report's floor says how late the workers are.
    }
  }
}
