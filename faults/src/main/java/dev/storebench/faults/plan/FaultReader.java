package dev.storebench.faults.plan;

import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a suite's {@code faults}, and refuses a plan that could not be run or judged. */
public final class FaultReader {
  private static final int MOST_FAULTS = 1_000;
  private static final Duration SHORTEST_BASELINE = Duration.ofSeconds(1);
  private static final Duration SHORTEST_FAULT = Duration.ofMillis(1);
  private static final List<String> ROLES =
      List.of("primary", "replica", "random", "majority", "all");

  private record Entry(Fault fault, Value source) {}

  private FaultReader() {}

  /**
   * The faults in order of time.
   *
   * @param measured the length of the measured phase
   * @param nodes how many nodes the store has
   */
  public static List<Fault> read(Value list, Duration measured, int nodes) {
    if (list.items().size() > MOST_FAULTS) {
      throw list.error("a store can have at most " + MOST_FAULTS + " faults. Split the suite.");
    }
    List<Entry> entries = new ArrayList<>();
    for (Value item : list.items()) {
      entries.add(new Entry(fault(item, measured, nodes), item));
    }
    entries.sort(Comparator.comparing(entry -> entry.fault().at()));
    refuseClashes(entries);
    return entries.stream().map(Entry::fault).toList();
  }

  private static Fault fault(Value item, Duration measured, int nodes) {
    if (!item.isBlock()) {
      throw item.error(
          "a fault is a block of keys. Write, say, {at: 10s, do: kill, for: 5s}, or [] for none.");
    }
    Section keys = item.section("at", "do", "node", "for", "run", "undo");
    FaultKind kind = keys.require("do", "kill").choice(FaultKind.class);
    Duration at = at(keys.require("at", "10s"), measured);
    Duration lasts = keys.get("for").map(value -> lasts(value, at, measured)).orElse(null);
    if (kind.needsNode()) {
      String advice = "belongs to \"do: command\". Remove it, or change \"do\".";
      refuse(keys.get("run"), advice);
      refuse(keys.get("undo"), advice);
      String node = keys.get("node").map(value -> node(value, nodes)).orElse("primary");
      return new Fault(at, kind, node, lasts, null, null);
    }
    refuse(keys.get("node"), "has no effect on a command, which picks its own target. Remove it.");
    ShellCommand run = command(keys.require("run", "./stop-db.sh"));
    ShellCommand undo = keys.get("undo").map(FaultReader::command).orElse(null);
    if (undo == null) {
      refuse(keys.get("for"), "says when to run \"undo\". Add an undo command, or remove it.");
    }
    return new Fault(at, kind, null, lasts, run, undo);
  }

  private static Duration at(Value value, Duration measured) {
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

  private static Duration lasts(Value value, Duration at, Duration measured) {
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

  private static String node(Value value, int nodes) {
    String name = Names.normal(value.text());
    if (name.matches("\\d{1,9}")) {
      int number = Integer.parseInt(name);
      if (number < 1 || number > nodes) {
        throw value.invalid(
            nodes == 1
                ? "the store has one node. Write 1, or leave \"node\" out"
                : "write a number from 1 to " + nodes);
      }
      return Integer.toString(number);
    }
    if (!ROLES.contains(name)) {
      throw value.error(Names.unknown("node", value.written(), ROLES));
    }
    if (name.equals("replica") && nodes == 1) {
      throw value.invalid("a single node has no replica. Write primary, or leave \"node\" out");
    }
    return name;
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

  private static void refuseClashes(List<Entry> entries) {
    Entry previous = null;
    Entry previousOnNode = null;
    for (Entry entry : entries) {
      if (previous != null && previous.fault().at().equals(entry.fault().at())) {
        throw entry
            .source()
            .error(
                "this fault strikes together with the one at "
                    + previous.source().place()
                    + ", so neither could be measured. Move one of them.");
      }
      if (entry.fault().kind().needsNode()) {
        refuseOverlap(previousOnNode, entry);
        previousOnNode = entry;
      }
      previous = entry;
    }
  }

  private static void refuseOverlap(@Nullable Entry earlier, Entry later) {
    if (earlier == null) {
      return;
    }
    String clash = "the node is still under the fault at " + earlier.source().place();
    Duration lasts = earlier.fault().lasts();
    if (lasts == null) {
      throw later.source().error(clash + ", which lasts until the end. Give that one a \"for\".");
    }
    Duration end = earlier.fault().at().plus(lasts);
    if (later.fault().at().compareTo(end) <= 0) {
      throw later.source().error(clash + ". Write an \"at\" after " + Units.format(end) + ".");
    }
  }
}
