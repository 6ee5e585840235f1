package dev.storebench.faults.plan;

import dev.storebench.config.Secrets;
import dev.storebench.config.Units;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One planned fault.
 *
 * @param at counted from the end of the warm-up
 * @param node a role or a number, as suites write it; null for a command
 * @param lasts the suite's {@code for}; null when the fault lasts to the end of the measurement
 * @param run null unless the kind is {@link FaultKind#COMMAND}
 * @param undo null unless the kind is {@link FaultKind#COMMAND}, and optional then
 */
public record Fault(
    Duration at,
    FaultKind kind,
    @Nullable String node,
    @Nullable Duration lasts,
    @Nullable ShellCommand run,
    @Nullable ShellCommand undo) {

  /** The fault under its suite keys, with no variable's value in it. */
  public Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("at", Units.format(at));
    tree.put("do", kind.label());
    if (node != null) {
      tree.put("node", node);
    }
    if (lasts != null) {
      tree.put("for", Units.format(lasts));
    }
    if (run != null) {
      tree.put("run", Secrets.maskUrls(run.written()));
    }
    if (undo != null) {
      tree.put("undo", Secrets.maskUrls(undo.written()));
    }
    return tree;
  }

  /** One phrase, such as "kill at 5s for 2s". */
  public String summary() {
    String what = run == null ? kind.label() : "run \"" + Secrets.maskUrls(run.written()) + "\"";
    String when = what + " at " + Units.format(at);
    if (lasts != null) {
      return when + " for " + Units.format(lasts);
    }
    return run != null && undo == null ? when : when + " until the end";
  }
}
