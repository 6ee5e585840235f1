package dev.storebench.faults.plan;

import dev.storebench.config.Secrets;
import dev.storebench.config.Units;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One planned fault.
 *
 * @param at counted from the end of the warm-up
 * @param node null for a command
 * @param lasts the suite's {@code for}; null when the fault lasts to the end of the measurement
 * @param share of the packets that are dropped; null unless the kind is {@link FaultKind#LOSS}
 * @param commands null unless the kind is {@link FaultKind#COMMAND}
 */
public record Fault(
    Duration at,
    FaultKind kind,
    @Nullable Aim node,
    @Nullable Duration lasts,
    @Nullable Double share,
    @Nullable Commands commands) {

  /** The same fault, so much later. */
  public Fault later(Duration by) {
    return new Fault(at.plus(by), kind, node, lasts, share, commands);
  }

  /** Why a store of so many nodes cannot have this fault. */
  public Optional<String> whyNotOn(int nodes) {
    if (node == null) {
      return Optional.empty();
    }
    if (node.number() > nodes) {
      return Optional.of(
          nodes == 1 ? "the store has one node" : "the store has " + nodes + " nodes");
    }
    if (nodes == 1 && node.role() == Aim.Role.REPLICA) {
      return Optional.of("a single node has no replica");
    }
    return nodes == 1 && kind == FaultKind.PARTITION
        ? Optional.of("a single node has no peers to be cut from")
        : Optional.empty();
  }

  /** The fault under its suite keys, with no variable's value in it. */
  public Map<String, Object> toTree(Secrets secrets) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("at", Units.format(at));
    tree.put("do", kind.label());
    if (node != null) {
      tree.put("node", node.label());
    }
    if (lasts != null) {
      tree.put("for", Units.format(lasts));
    }
    if (share != null) {
      tree.put("share", Units.formatShare(share));
    }
    if (commands != null) {
      commands.byKey().forEach((key, command) -> tree.put(key, secrets.mask(command.shown())));
      if (commands.polls()) {
        tree.put("timeout", Units.format(commands.timeout()));
      }
    }
    return tree;
  }

  /** One phrase, such as "kill at 5s for 2s" or "pause (node: 2) at 5s until the end". */
  public String summary() {
    String when = what() + " at " + Units.format(at);
    if (lasts != null) {
      return when + " for " + Units.format(lasts);
    }
    return commands != null && commands.undo() == null ? when : when + " until the end";
  }

  private String what() {
    if (commands != null) {
      return "run \"" + commands.run().shown() + "\"";
    }
    String what = share == null ? kind.label() : Units.formatShare(share) + " loss";
    return node == null || node.equals(Aim.PRIMARY) ? what : what + " (node: " + node.label() + ")";
  }
}
