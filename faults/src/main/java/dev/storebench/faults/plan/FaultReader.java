package dev.storebench.faults.plan;

import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.faults.plan.Clashes.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads a suite's {@code faults}, and refuses a plan that could not be run or judged. */
public final class FaultReader {
  private static final int MOST_FAULTS = 1_000;
  private static final Duration SHORTEST_BASELINE = Duration.ofSeconds(1);
  private static final Duration SHORTEST_FAULT = Duration.ofMillis(1);
  private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(5);
  private static final double USUAL_SHARE = 0.1;
  private static final double LEAST_SHARE = 0.0001;
  private static final List<String> COMMAND_KEYS =
      List.of("run", "undo", "struck-when", "ready-when", "timeout");
  private static final List<String> KEYS =
      Stream.concat(
              Stream.of("at", "do", "node", "for", "every", "times", "share"),
              COMMAND_KEYS.stream())
          .toList();
  private static final List<String> ROLES =
      List.of("primary", "replica", "random", "majority", "all");

  private final Duration measured;
  private final int mostNodes;

  private FaultReader(Duration measured, int mostNodes) {
    this.measured = measured;
    this.mostNodes = mostNodes;
  }

  /**
   * The faults in order of time, with each repeat as a fault of its own.
   *
   * @param measured the length of the measured phase
   * @param nodeCounts how many nodes each of the stores has that get these faults
   */
  public static List<Fault> read(Value list, Duration measured, List<Integer> nodeCounts) {
    FaultReader reader = new FaultReader(measured, Collections.max(nodeCounts));
    List<Entry> entries = new ArrayList<>();
    for (Value item : list.items()) {
      reader.faults(item).forEach(fault -> entries.add(new Entry(fault, item)));
      if (entries.size() > MOST_FAULTS) {
        throw item.error(
            "a store can have at most " + MOST_FAULTS + " faults, with repeats. Split the suite.");
      }
    }
    entries.sort(Comparator.comparing(entry -> entry.fault().at()));
    Clashes.refuse(entries, nodeCounts);
    return entries.stream().map(Entry::fault).toList();
  }

  private List<Fault> faults(Value item) {
    if (!item.isBlock()) {
      throw item.error(
          "a fault is a block of keys. Write, say, {at: 10s, do: kill, for: 5s}, or [] for none.");
    }
    Section keys = item.section(KEYS);
    Fault first = fault(keys);
    Optional<Value> every = keys.get("every");
    if (every.isEmpty()) {
      refuse(keys.get("times"), "needs the time between them. Add, say, \"every: 30s\".");
      return List.of(first);
    }
    Duration period = every.get().duration(Duration.ofSeconds(1), measured);
    Duration needed = Objects.requireNonNullElse(first.lasts(), SHORTEST_FAULT);
    long fitting = Math.max(0, measured.minus(first.at()).minus(needed).dividedBy(period)) + 1;
    long times = keys.get("times").map(value -> times(value, fitting)).orElse(fitting);
    return LongStream.range(0, Math.min(times, MOST_FAULTS + 1))
        .mapToObj(repeat -> first.later(period.multipliedBy(repeat)))
        .toList();
  }

  private long times(Value value, long fitting) {
    long times = value.count(1, MOST_FAULTS);
    if (times > fitting) {
      throw value.invalid(
          "only %d fit before the run ends at %s. Write fewer, or a longer duration"
              .formatted(fitting, Units.format(measured)));
    }
    return times;
  }

  private Fault fault(Section keys) {
    FaultKind kind = keys.require("do", "kill").choice(FaultKind.class);
    Duration at = at(keys.require("at", "10s"));
    Duration lasts = keys.get("for").map(value -> lasts(value, at)).orElse(null);
    if (kind != FaultKind.LOSS) {
      refuse(keys.get("share"), "belongs to \"do: loss\". Remove it, or change \"do\".");
    }
    if (!kind.needsNode()) {
      return new Fault(at, kind, null, lasts, null, commands(keys));
    }
    for (String key : COMMAND_KEYS) {
      refuse(keys.get(key), "belongs to \"do: command\". Remove it, or change \"do\".");
    }
    Aim node = keys.get("node").map(this::node).orElse(Aim.PRIMARY);
    Double share =
        kind == FaultKind.LOSS
            ? keys.get("share").map(FaultReader::share).orElse(USUAL_SHARE)
            : null;
    return new Fault(at, kind, node, lasts, share, null);
  }

  private Duration at(Value value) {
    Duration at = value.parse(Units::duration);
    if (at.compareTo(measured) >= 0) {
      throw value.invalid(
          "the run ends at "
              + Units.format(measured)
              + ", so the fault would never strike. Write an earlier time, or a longer duration");
    }
    if (at.compareTo(SHORTEST_BASELINE) < 0) {
      throw value.invalid(
          "recovery is judged against the time before the first fault. Write "
              + Units.format(SHORTEST_BASELINE)
              + " or later");
    }
    return at;
  }

  private Duration lasts(Value value, Duration at) {
    Duration lasts = value.parse(Units::duration);
    if (lasts.compareTo(SHORTEST_FAULT) < 0) {
      throw value.invalid("write " + Units.format(SHORTEST_FAULT) + " or more");
    }
    Duration left = measured.minus(at);
    if (lasts.compareTo(left) > 0) {
      throw value.invalid(
          "the run ends "
              + Units.format(left)
              + " after this fault strikes. Write a shorter time or a longer duration, or leave"
              + " \"for\" out to keep the fault until the end");
    }
    return lasts;
  }

  private Aim node(Value value) {
    String name = Names.normal(value.text());
    if (name.matches("\\d{1,9}")) {
      int number = Integer.parseInt(name);
      if (number < 1 || number > mostNodes) {
        throw value.invalid(
            mostNodes == 1
                ? "the store has one node. Write 1, or leave \"node\" out"
                : "write a number from 1 to " + mostNodes);
      }
      return new Aim(Aim.Role.NUMBERED, number);
    }
    if (!ROLES.contains(name)) {
      throw value.error(Names.unknown("node", value.written(), ROLES));
    }
    if (name.equals("replica") && mostNodes == 1) {
      throw value.invalid("a single node has no replica. Write primary, or leave \"node\" out");
    }
    return new Aim(value.choice(Aim.Role.class), 0);
  }

  private static double share(Value value) {
    double share = value.parse(Units::share);
    if (share < LEAST_SHARE || share >= 1) {
      throw value.invalid("write from 0.01% to under 100%. To drop all, write \"do: isolate\"");
    }
    return share;
  }

  private static Commands commands(Section keys) {
    refuse(keys.get("node"), "has no effect on a command, which picks its own target. Remove it.");
    Commands commands =
        new Commands(
            command(keys.require("run", "./stop-db.sh")),
            keys.get("undo").map(FaultReader::command).orElse(null),
            keys.get("struck-when").map(FaultReader::command).orElse(null),
            keys.get("ready-when").map(FaultReader::command).orElse(null),
            keys.get("timeout")
                .map(value -> value.duration(Duration.ofSeconds(1), Duration.ofHours(24)))
                .orElse(USUAL_TIMEOUT));
    if (commands.undo() == null) {
      refuse(keys.get("for"), "says when to run \"undo\". Add an undo command, or remove it.");
    }
    if (!commands.polls()) {
      refuse(
          keys.get("timeout"), "limits \"struck-when\" and \"ready-when\". Add one, or remove it.");
    }
    return commands;
  }

  private static ShellCommand command(Value value) {
    if (value.text().indexOf('\0') >= 0) {
      throw value.error("a command cannot hold a NUL character. Remove it.");
    }
    return new ShellCommand(value.text(), value.written(), value.place().folder().toAbsolutePath());
  }

  private static void refuse(Optional<Value> value, String why) {
    if (value.isPresent()) {
      throw value.get().error("\"" + value.get().key() + "\" " + why);
    }
  }
}
