package dev.storebench.faults.host;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** storebench's end of one running {@code keeper.sh}, which describes the protocol. */
final class Keeper {
  enum Mode {
    CONTAINED,
    LOOSE,
    DEFERRED
  }

  private static final String SCRIPT = "keeper.sh";

  private final Process process;
  private final long pid;

  private Keeper(Process process, long pid) {
    this.process = process;
    this.pid = pid;
  }

  static void install(Path scratch) throws IOException {
    try (InputStream script = Objects.requireNonNull(Keeper.class.getResourceAsStream(SCRIPT))) {
      Files.copy(script, scratch.resolve(SCRIPT));
    }
  }

  /** Starts the builder's command under a keeper, and returns once that is in place. */
  static Keeper start(Mode mode, Path scratch, ProcessBuilder builder) throws IOException {
    // -p keeps the user's BASH_ENV, SHELLOPTS and exported functions out of the script.
    List<String> line = new ArrayList<>(List.of("bash", "-p", scratch.resolve(SCRIPT).toString()));
    line.addAll(List.of("detach", mode.name().toLowerCase(Locale.ROOT), scratch.toString()));
    line.addAll(builder.command());
    Process process = builder.command(line).start();
    String pid = process.inputReader(US_ASCII).readLine();
    if (pid == null) {
      throw new IOException("bash ended before it had started the process");
    }
    return new Keeper(process, Long.parseLong(pid));
  }

  long pid() {
    return pid;
  }

  Process process() {
    return process;
  }

  /** Writes one line to the keeper. False when it has ended. */
  synchronized boolean tell(String word) {
    try {
      process.getOutputStream().write(word.concat("\n").getBytes(US_ASCII));
      process.getOutputStream().flush();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Does to the keeper what storebench's death would. False when it has ended. */
  synchronized boolean hangUp() {
    try {
      process.getOutputStream().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Waits through interrupts, as cleaning up must, and keeps the interrupt flag. */
  boolean outwait(Duration limit) {
    return process
        .onExit()
        .thenApply(ended -> true)
        .completeOnTimeout(false, limit.toNanos(), TimeUnit.NANOSECONDS)
        .join();
  }
}
