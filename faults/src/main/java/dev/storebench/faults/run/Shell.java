package dev.storebench.faults.run;

import dev.storebench.config.Units;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Deferred;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.ShellCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/**
 * Runs the commands of one fault into one log. Messages name that log and never quote it, since a
 * command may print the secrets that it was given.
 */
record Shell(Host host, Path log) {
  // The text travels in the environment: any user of the machine can read a command line.
  private static final String VARIABLE = "STOREBENCH_COMMAND";
  private static final List<String> SHELL = List.of("sh", "-c", "eval \"$" + VARIABLE + "\"");

  static final Duration POLL = Duration.ofMillis(10);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);

  Child start(ShellCommand command) throws IOException {
    return host.startLoose(SHELL, Map.of(VARIABLE, command.text()), command.folder(), log);
  }

  Deferred defer(ShellCommand command) throws IOException {
    return host.defer(SHELL, Map.of(VARIABLE, command.text()), command.folder(), log);
  }

  /**
   * Runs the command again and again until it exits with 0.
   *
   * @param noNanos when it last surely did not hold
   * @return when the last try that failed began, or else {@code noNanos}. Empty if none succeeded
   *     within the limit, or before {@code over}
   */
  OptionalLong poll(ShellCommand command, Duration limit, long noNanos, BooleanSupplier over)
      throws IOException, InterruptedException {
    long firstNanos = System.nanoTime();
    BooleanSupplier givenUp =
        () -> over.getAsBoolean() || System.nanoTime() - firstNanos > limit.toNanos();
    long lastNoNanos = noNanos;
    while (!givenUp.getAsBoolean()) {
      long tryNanos = System.nanoTime();
      Child child = start(command);
      while (!child.awaitExit(POLL)) {
        if (givenUp.getAsBoolean()) {
          child.kill();
          return OptionalLong.empty();
        }
      }
      if (child.exitStatus().orElseThrow() == 0) {
        return OptionalLong.of(lastNoNanos);
      }
      lastNoNanos = tryNanos;
      Thread.sleep(BETWEEN_TRIES.toMillis());
    }
    return OptionalLong.empty();
  }

  String failure(String key, ShellCommand command, String predicate) {
    return "%s \"%s\" %s. Its output is in %s.".formatted(key, command.shown(), predicate, log);
  }

  String timedOut(String key, ShellCommand command, Duration limit) {
    return failure(key, command, "did not succeed within " + Units.format(limit));
  }
}
