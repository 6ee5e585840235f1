package dev.storebench.faults.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/**
 * A process in a group of its own. A signal takes the whole group, costs one write to a pipe, does
 * not wait for its effect, and does nothing once the process has ended. Safe for many threads.
 */
public final class Child {
  /** The exit status of a process that SIGKILL ended. */
  public static final int KILLED = 128 + 9;

  private static final int TAIL_BYTES = 4096;
  private static final int TAIL_LINES = 20;

  private final Keeper keeper;
  private final Path log;

  Child(Keeper keeper, Path log) {
    this.keeper = keeper;
    this.log = log;
  }

  public long pid() {
    return keeper.pid();
  }

  /** Whether the process exists. A frozen one does. */
  public boolean alive() {
    return keeper.process().isAlive();
  }

  /** Sends SIGKILL. */
  public void kill() {
    keeper.tell("KILL");
  }

  /** Sends SIGTERM. */
  public void terminate() {
    keeper.tell("TERM");
  }

  /** Sends SIGSTOP. */
  public void freeze() {
    keeper.tell("STOP");
  }

  /** Sends SIGCONT. */
  public void thaw() {
    keeper.tell("CONT");
  }

  /** Whether the system shows the process as stopped. */
  public boolean frozen() {
    try {
      return alive() && state().startsWith("T");
    } catch (IOException e) {
      return false;
    }
  }

  /** Waits for the process to end, and says whether it did. */
  public boolean awaitExit(Duration limit) throws InterruptedException {
    return keeper.process().waitFor(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** As a shell gives it: 128 plus the number of a fatal signal. Empty while the process lives. */
  public OptionalInt exitStatus() {
    return alive() ? OptionalInt.empty() : OptionalInt.of(keeper.process().exitValue());
  }

  /** The last lines of the log, for an error message. Secrets are not masked. */
  public String lastLines() {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      long length = file.length();
      byte[] tail = new byte[(int) Math.min(length, TAIL_BYTES)];
      file.seek(length - tail.length);
      file.readFully(tail);
      List<String> lines = new String(tail, UTF_8).strip().lines().toList();
      // A line that was cut could show the end of a secret, which masking would then miss.
      int whole = tail.length < length && !lines.isEmpty() ? 1 : 0;
      return String.join(
          "\n", lines.subList(Math.max(whole, lines.size() - TAIL_LINES), lines.size()));
    } catch (IOException e) {
      return "(the log cannot be read: " + e.getMessage() + ")";
    }
  }

  /** Slim Linux images have no ps, and macOS has no /proc. */
  private String state() throws IOException {
    Path stat = Path.of("/proc", Long.toString(pid()), "stat");
    if (Files.exists(stat)) {
      String fields = Files.readString(stat, ISO_8859_1);
      return fields.substring(fields.lastIndexOf(')') + 1).strip();
    }
    Process ps = new ProcessBuilder("ps", "-o", "stat=", "-p", Long.toString(pid())).start();
    return new String(ps.getInputStream().readAllBytes(), ISO_8859_1).strip();
  }
}
