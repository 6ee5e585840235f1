package dev.storebench.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs the commands of one install into one log, and tells how they are getting on. */
final class Installer {
  private static final int TAIL_LINES = 15;
  private static final int PROGRESS_WIDTH = 90;

  private final Path log;
  private final Duration pulse;
  private final Consumer<String> progress;
  private final long startNanos = System.nanoTime();

  /** The commands run in the log's folder, away from any project that the user stands in. */
  Installer(Path log, Duration pulse, Consumer<String> progress) throws IOException {
    this.log = Files.writeString(log, "");
    this.pulse = pulse;
    this.progress = progress;
  }

  /** An interrupt ends the command and all that it has started. */
  void run(List<String> command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .directory(log.resolveSibling("").toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()))
            .start();
    try {
      process.getOutputStream().close();
      while (!process.waitFor(pulse.toMillis(), TimeUnit.MILLISECONDS)) {
        String last = String.join("", tail(1)).strip();
        progress.accept(
            "  %d s: %s"
                .formatted(seconds(), last.substring(0, Math.min(last.length(), PROGRESS_WIDTH))));
      }
    } finally {
      end(process);
    }
    if (process.exitValue() != 0) {
      throw new Failure(
          Path.of(command.get(0)).getFileName() + " exited with status " + process.exitValue(),
          "The end of " + log + ":\n  " + String.join("\n  ", tail(TAIL_LINES)));
    }
  }

  long seconds() {
    return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
  }

  /** Kills the process and its descendants, if it still runs. */
  static void end(Process process) {
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  /** Without colours or padding, and without the password that a mirror's URL may hold. */
  private List<String> tail(int count) throws IOException {
    List<String> lines =
        new String(Files.readAllBytes(log), UTF_8)
            .replaceAll("\\e\\[[0-9;?]*[A-Za-z]", "")
            .replaceAll("://[^/\\s]*@", "://***@")
            .replaceAll("(?<=\\S) {3,}", "  ")
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return lines.subList(Math.max(0, lines.size() - count), lines.size());
  }

  /** A command that did not succeed. */
  static final class Failure extends IOException {
    private static final long serialVersionUID = 1;

    private final String output;

    Failure(String message, String output) {
      super(message);
      this.output = output;
    }

    String output() {
      return output;
    }
  }
}
