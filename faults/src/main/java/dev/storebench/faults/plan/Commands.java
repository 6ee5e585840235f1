package dev.storebench.faults.plan;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code do: command} runs.
 *
 * @param struckWhen succeeds once {@code run} has taken effect
 * @param readyWhen succeeds once the store is whole again
 * @param timeout how long each of those two is asked
 */
public record Commands(
    ShellCommand run,
    @Nullable ShellCommand undo,
    @Nullable ShellCommand struckWhen,
    @Nullable ShellCommand readyWhen,
    Duration timeout) {

  /** Those that are given, under their suite keys. */
  public Map<String, ShellCommand> byKey() {
    Map<String, ShellCommand> commands = new LinkedHashMap<>(Map.of("run", run));
    Optional.ofNullable(undo).ifPresent(command -> commands.put("undo", command));
    Optional.ofNullable(struckWhen).ifPresent(command -> commands.put("struck-when", command));
    Optional.ofNullable(readyWhen).ifPresent(command -> commands.put("ready-when", command));
    return commands;
  }

  boolean polls() {
    return struckWhen != null || readyWhen != null;
  }
}
