package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A workload's declared parameters. */
public final class Parameters implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Parameter> bySlot;
  private final Clock clock;
  private final Map<String, Object> tree;
  private final Map<String, Reference> references = new LinkedHashMap<>();

  private Parameters(List<Parameter> bySlot, Clock clock, Map<String, Object> tree) {
    this.bySlot = bySlot;
    this.clock = clock;
    this.tree = tree;
    bySlot.forEach(p -> p.references().forEach(part -> references.put(part.name(), part)));
  }

  /** Reads {@code parameters} and {@code clock} from a workload's keys. */
  public static Parameters read(Section workload) {
    Optional<Value> declared = workload.get("parameters");
    Optional<Value> clock = workload.get("clock");
    List<Parameter> bySlot = declared.map(ParametersReader::read).orElse(List.of());
    Map<String, Object> tree = new LinkedHashMap<>();
    declared.ifPresent(block -> tree.put("parameters", Trees.of(block, bySlot)));
    clock.ifPresent(block -> tree.put("clock", Trees.of(block)));
    return new Parameters(bySlot, clock.map(Clock::read).orElse(Clock.DEFAULT), tree);
  }

  /**
   * All that a statement may name, such as {@code at}, {@code window.from}, {@code lines.id.all}.
   */
  public Set<String> references() {
    return Collections.unmodifiableSet(references.keySet());
  }

  /** The parameters that are lists, with their columns. */
  public Map<String, List<String>> lists() {
    Map<String, List<String>> lists = new LinkedHashMap<>();
    for (Parameter parameter : bySlot) {
      if (parameter.kind() instanceof ListOf list) {
        lists.put(parameter.name(), list.columns());
      }
    }
    return lists;
  }

  /** Whether no two requests of one operation share its value, loaded ones included. */
  public boolean isUnique(String reference) {
    Reference found = references.get(reference);
    return found != null && found.isUnique();
  }

  /** How many values a key has. Empty for any other parameter. */
  public OptionalLong keyCount(String name, long records) {
    Reference found = references.get(name);
    return found != null && found.parameter().kind() instanceof Numbers.Key key
        ? OptionalLong.of(key.count(records))
        : OptionalLong.empty();
  }

  /**
   * The parameters that are drawn from a query. Their {@code query} key is the caller's to read.
   */
  public Set<String> queried() {
    return bySlot.stream()
        .filter(parameter -> parameter.kind() instanceof Queried)
        .map(Parameter::name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /**
   * The values.
   *
   * @param loaded the most requests that any one operation of the load has, and at least records
   * @param answers for each of {@link #queried()}, at least one row, in a repeatable order
   */
  public Draws draws(long records, long loaded, long seed, Map<String, Rows> answers) {
    return new SeededDraws(this, bySlot, new Setting(records, loaded, clock, answers), seed);
  }

  /** The keys that {@link #read} reads, as plain maps and text that need no relative path. */
  public Map<String, Object> toTree() {
    return new LinkedHashMap<>(tree);
  }

  Reference reference(String name) {
    Reference found = references.get(name);
    if (found == null) {
      throw new IllegalArgumentException("no parameter has the reference " + name);
    }
    return found;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Parameters parameters && tree.equals(parameters.tree);
  }

  @Override
  public int hashCode() {
    return tree.hashCode();
  }
}
