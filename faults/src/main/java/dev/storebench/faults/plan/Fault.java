package dev.storebench.faults.plan;

import dev.storebench.adapters.api.Drill;
import dev.storebench.config.Secrets;
import dev.storebench.config.Units;
import dev.storebench.faults.network.Lag;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One planned fault.
 *
 * @param at counted from the end of the warm-up
 * @param node null for a command or a pod's deletion, and for a drill that names none
 * @param lasts the suite's {@code for}; null when the fault lasts to the end of the measurement
 * @param waits how long all must have been well before it strikes; null if it does not wait
 * @param share of the packets that a loss drops, or of the time that a slow node stands; else null
 * @param lag null unless the kind is {@link FaultKind#DELAY}
 * @param terms null unless it is a drill
 * @param commands null unless the kind is {@link FaultKind#COMMAND}
 * @param pods null unless the kind is {@link FaultKind#DELETE_POD}
 */
public record Fault(
    Duration at,
    FaultKind kind,
    @Nullable Aim node,
    @Nullable Duration lasts,
    @Nullable Duration waits,
    @Nullable Double share,
    @Nullable Lag lag,
    @Nullable Terms terms,
    @Nullable Commands commands,
    @Nullable Pods pods) {

  /** The same fault, so much later. */
  public Fault later(Duration by) {
    return new Fault(
        at.plus(by),
        kind,
        node,
        lasts,
        waits,
        share,
        lag,
        terms == null ? null : terms.later(by),
        commands,
        pods);
  }

  Fault aimedAt(Aim other) {
    return new Fault(at, kind, other, lasts, waits, share, lag, terms, commands, pods);
  }

  /** What the store's adapter must have a procedure for. */
  public Optional<Drill> drill() {
    return Optional.ofNullable(
        switch (kind) {
          case ADD_NODE -> Drill.ADD_NODE;
          case REMOVE_NODE -> Drill.REMOVE_NODE;
          case SWITCHOVER -> Drill.SWITCHOVER;
          case BACKUP -> restoreTo().isPresent() ? Drill.POINT_IN_TIME : Drill.BACKUP;
          default -> null;
        });
  }

  public Optional<Duration> restoreTo() {
    return Optional.ofNullable(terms).map(Terms::restoreTo);
  }

  /** Why a store cannot have this fault, as far as its roster tells. */
  public Optional<String> whyNotOn(Roster roster) {
    if (roster.nodes() == 1 && kind == FaultKind.ROLLING_RESTART) {
      return Optional.of("a single node has no other to take turns with. Use \"do: stop\"");
    }
    if (node == null) {
      return Optional.empty();
    }
    boolean alone = roster.nodes() == 1 && kind == FaultKind.PARTITION;
    return roster
        .whyNot(node)
        .or(() -> Optional.of("a single node has no peers to be cut from").filter(any -> alone));
  }

  /** The fault under its suite keys, with no variable's value in it. */
  public Map<String, Object> toTree(Secrets secrets) {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("at", Units.format(at));
    tree.put("do", kind.label());
    if (node != null) {
      tree.put(node.key(), node.label());
    }
    if (lasts != null) {
      tree.put("for", Units.format(lasts));
    }
    if (share != null) {
      tree.put("share", Units.formatShare(share));
    }
    if (waits != null) {
      tree.put("wait", Units.format(waits));
    }
    if (lag != null) {
      tree.put("latency", Units.format(lag.latency()));
      tree.put("jitter", Units.format(lag.jitter()));
    }
    if (terms != null && terms.timeout() != null) {
      tree.put("timeout", Units.format(terms.timeout()));
    }
    restoreTo().ifPresent(moment -> tree.put("restore-to", Units.format(moment)));
    if (commands != null) {
      commands.byKey().forEach((key, command) -> tree.put(key, secrets.mask(command.shown())));
      if (commands.polls()) {
        tree.put("timeout", Units.format(commands.timeout()));
      }
    }
    if (pods != null) {
      tree.putAll(pods.toTree());
    }
    return tree;
  }

  /** One phrase, such as "kill at 5s for 2s" or "pause (node: 2) at 5s until the end". */
  public String summary() {
    String when = what() + " at " + Units.format(at);
    if (kind.isDrill()) {
      return when + restoreTo().map(moment -> ", restored to " + Units.format(moment)).orElse("");
    }
    if (lasts != null) {
      return when + " for " + Units.format(lasts);
    }
    return pods != null || (commands != null && commands.undo() == null)
        ? when
        : when + " until the end";
  }

  private String what() {
    if (pods != null) {
      return "delete " + (pods.all() ? "all pods" : "a pod") + " with " + pods.label();
    }
    if (commands != null) {
      return "run \"" + commands.run().shown() + "\"";
    }
    String what = share == null ? kind.label() : Units.formatShare(share) + " " + kind.label();
    if (lag != null) {
      what = Units.format(lag.latency()) + " " + what;
    }
    return node == null || node.equals(Aim.PRIMARY)
        ? what
        : "%s (%s: %s)".formatted(what, node.key(), node.label());
  }
}
