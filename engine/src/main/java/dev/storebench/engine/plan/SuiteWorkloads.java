package dev.storebench.engine.plan;

import dev.storebench.config.Place;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.Reading;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.WorkloadReader;
import dev.storebench.workloads.trace.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A suite's workloads, and what they say about the run. */
public final class SuiteWorkloads {
  private static final int MOST_WORKLOADS = 100;
  private static final Value DEFAULT = Value.text("workload", Place.of("the default"), "ycsb-a");

  private final Section suite;
  private final List<String> warnings = new ArrayList<>();
  private final List<Reading> readings = new ArrayList<>();

  /** Reads the suite's {@code workload}. */
  public SuiteWorkloads(Section suite, YamlReader yaml) {
    this.suite = suite;
    Value list = suite.get("workload").orElse(DEFAULT);
    if (list.items().isEmpty() || list.items().size() > MOST_WORKLOADS) {
      throw list.error("a suite needs from 1 to " + MOST_WORKLOADS + " workloads.");
    }
    WorkloadReader reader = new WorkloadReader(yaml);
    Set<String> names = new HashSet<>();
    for (Value item : list.items()) {
      Reading reading = reader.read(item);
      String name = reading.workload().name();
      if (!names.add(name)) {
        throw item.error("two workloads are called \"" + name + "\". Rename or remove one.");
      }
      readings.add(reading);
      warnings.addAll(reading.warnings());
      if (reading.workload() instanceof Trace) {
        Replays.overridden(suite, reading).ifPresent(warnings::add);
      }
    }
    if (traces().size() == readings.size()) {
      Replays.unused(suite, traces()).ifPresent(warnings::add);
    }
  }

  /** In the order written. */
  public List<Workload> all() {
    return readings.stream().map(Reading::workload).toList();
  }

  /** Whole sentences, each starting with its place. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** The suite's {@code records}, or else the workloads' own. */
  public long records() {
    return Load.records(suiteWithFileDefaults());
  }

  public long seed() {
    return Load.seed(suite);
  }

  /** The suite, with the workloads' own settings under the keys that it leaves out. */
  Section suiteWithFileDefaults() {
    Section keys = suite;
    keys = withDefault(keys, "records", Reading::records, Units::count);
    keys = withDefault(keys, "rate", Reading::rate, Units::rate);
    keys = withDefault(keys, "connections", Reading::connections, Units::count);
    keys = withDefault(keys, "duration", Reading::duration, Units::duration);
    if (traces().size() == readings.size() && keys.get("records").isEmpty()) {
      String records = Long.toString(Replays.records(traces()));
      keys = keys.with("records", Value.text("records", DEFAULT.place(), records));
    }
    return traces().isEmpty()
        ? keys
        : new Replays(keys, traces(), traces().size() == readings.size()).fitted();
  }

  private List<Trace> traces() {
    return all().stream().filter(Trace.class::isInstance).map(Trace.class::cast).toList();
  }

  private Section withDefault(
      Section keys,
      String key,
      Function<Reading, Optional<Value>> setting,
      Function<String, Object> meaning) {
    List<Value> stated = readings.stream().map(setting).flatMap(Optional::stream).toList();
    if (keys.get(key).isPresent() || stated.isEmpty()) {
      return keys;
    }
    Value first = stated.get(0);
    for (Value other : stated) {
      if (!other.parse(meaning).equals(first.parse(meaning))) {
        throw other.error(
            "%s differs from that at %s, and a suite has one for all its workloads. Set \"%s\"."
                .formatted(other.key(), first.place(), key));
      }
    }
    return keys.with(key, first);
  }
}
