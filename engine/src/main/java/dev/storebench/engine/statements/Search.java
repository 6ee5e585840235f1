package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Sweep;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Cells;
import dev.storebench.workloads.statements.Expectation;
import dev.storebench.workloads.statements.Inputs;
import dev.storebench.workloads.statements.Model;
import dev.storebench.workloads.statements.Script;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an expectation's acknowledged writes. Those whose parameters give the same read, such
 * as the items of one cart, share it.
 */
final class Search {
  private static final int MOST_READS = 20_000;

  /** Each may add up many rows. */
  private static final int MOST_COMPARISONS = 1_000;

  record Findings(
      long checked, long lost, long repeated, long differing, @Nullable String example) {}

  private record Write(long hash, long origin) {}

  /** One read, or for a comparison two, and the writes that it is to show. */
  private record Group(List<Inputs> inputs, List<Write> writes) {}

  private final Expectation expected;
  private final List<Script> readers;
  private final Statements store;
  private final IdLog log;
  private final LongFunction<Draw> draws;
  private final List<Group> groups;
  private final Map<Long, Integer> seen = new ConcurrentHashMap<>();
  private final Map<Integer, String> differences = new ConcurrentHashMap<>();
  private boolean leftOut;

  /** Fixes what was acknowledged before any read, so that no later write can count as lost. */
  Search(Expectation expected, Model model, Statements store, IdLog log, LongFunction<Draw> draws) {
    this.expected = expected;
    this.store = store;
    this.log = log;
    this.draws = draws;
    readers = expected.readers().stream().map(model::script).toList();
    // Those with the least hashes are a fair sample, in which each group is whole.
    TreeMap<Long, Group> byHash = new TreeMap<>();
    log.forEach(
        (hash, origin) -> {
          if (origin == IdLog.TAKEN) {
            return;
          }
          Draw draw = draws.apply(origin);
          List<Inputs> inputs = readers.stream().map(script -> script.inputs(draw)).toList();
          long key = IdLog.hash(inputs.stream().map(Inputs::describe).toList().toString());
          byHash
              .computeIfAbsent(key, none -> new Group(inputs, new ArrayList<>()))
              .writes()
              .add(new Write(hash, origin));
          if (byHash.size() > (compares() ? MOST_COMPARISONS : MOST_READS)) {
            byHash.pollLastEntry();
            leftOut = true;
          }
        });
    groups = List.copyOf(byHash.values());
  }

  /** The hashes of the ids in an answer. */
  static LongStream ids(Answer answer, Expectation expected) {
    return answer.rows().stream()
        .filter(row -> row.size() > expected.column())
        .mapToLong(row -> IdLog.hash(Cells.text(row.get(expected.column()))));
  }

  /** How many ids it looks for, or how many comparisons it makes. */
  long size() {
    return compares()
        ? groups.size()
        : groups.stream().mapToLong(group -> group.writes().size()).sum();
  }

  boolean sampled() {
    return leftOut || !log.follows(-1);
  }

  /** Empty if the run was stopped first. */
  Optional<Findings> run(Sweep sweep, Duration patience, AtomicLong unanswered)
      throws StoreException {
    boolean finished =
        switch (expected.kind()) {
          case RETURNED -> sweep.run(groups.size(), patience, () -> this::read, done -> {});
          case AGREED -> sweep.run(groups.size(), patience, () -> this::compare, done -> {});
          case TAKEN ->
              new Drain(readers.get(0), store, expected, log, unanswered)
                  .run(
                      groups.stream().map(group -> group.inputs().get(0)).toList(),
                      sweep,
                      patience);
        };
    if (!finished) {
      return Optional.empty();
    }
    if (compares()) {
      String example =
          differences.isEmpty() ? null : differences.get(Collections.min(differences.keySet()));
      return Optional.of(new Findings(size(), 0, 0, differences.size(), example));
    }
    log.forEach(
        (hash, origin) -> {
          if (origin == IdLog.TAKEN) {
            seen.merge(hash, 1, Integer::sum);
          }
        });
    return Optional.of(count());
  }

  private Findings count() {
    List<Write> writes =
        groups.stream()
            .flatMap(group -> group.writes().stream())
            .filter(write -> log.follows(write.hash()))
            .toList();
    List<Write> lost = writes.stream().filter(write -> times(write) == 0).toList();
    List<Write> repeated = writes.stream().filter(write -> times(write) > 1).toList();
    String example =
        (lost.isEmpty() ? repeated : lost)
            .stream().min(Comparator.comparingLong(Write::origin)).map(this::describe).orElse(null);
    return new Findings(writes.size(), lost.size(), repeated.size(), 0, example);
  }

  private int times(Write write) {
    return seen.getOrDefault(write.hash(), 0);
  }

  private String describe(Write write) {
    Draw draw = draws.apply(write.origin());
    String id = Objects.requireNonNull(expected.id());
    return "%s with %s %s %s %s"
        .formatted(
            expected.readers().get(0),
            readers.get(0).inputs(draw).describe(),
            times(write) == 0 ? "never gave" : "gave more than once",
            id,
            Cells.text(draw.value(id)));
  }

  private int read(long number) throws StoreException {
    Group group = groups.get((int) number);
    Map<Long, Integer> found = new HashMap<>();
    ids(readers.get(0).performStrongest(store, group.inputs().get(0)), expected)
        .forEach(hash -> found.merge(hash, 1, Integer::sum));
    group.writes().forEach(write -> seen.put(write.hash(), found.getOrDefault(write.hash(), 0)));
    return 1;
  }

  /** A write that timed out may land between the two reads, so a difference must show twice. */
  private int compare(long number) throws StoreException {
    Group group = groups.get((int) number);
    if (difference(group).isPresent()) {
      difference(group).ifPresent(words -> differences.put((int) number, words));
    }
    return 1;
  }

  private Optional<String> difference(Group group) throws StoreException {
    List<String> first = readers.get(0).performStrongest(store, group.inputs().get(0)).lines(false);
    List<String> second =
        readers.get(1).performStrongest(store, group.inputs().get(1)).lines(false);
    return Answer.difference(first, expected.readers().get(1), second)
        .map(
            words ->
                "%s with %s gave %s"
                    .formatted(expected.readers().get(0), group.inputs().get(0).describe(), words));
  }

  private boolean compares() {
    return expected.kind() == Expectation.Kind.AGREED;
  }
}
