package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One request's way through its script. */
final class Performance {
  private final Bindings bindings;
  private final List<List<@Nullable Object>> answer = new ArrayList<>();
  private final boolean strongest;
  private boolean wrote;

  /**
   * Whether what was sent last may write. If not, and nothing wrote before, no error leaves doubt.
   */
  private boolean sentWrite;

  /** Whether a transaction's own statement met the error, which then names its place already. */
  private boolean blamed;

  /** With {@code strongest}, every read sees all acknowledged writes. */
  Performance(Inputs inputs, boolean strongest) {
    bindings = new Bindings(inputs);
    this.strongest = strongest;
  }

  Answer of(Script script, Statements store) throws StoreException {
    try {
      for (Script.Part part : script.parts()) {
        switch (strongest && !part.writes() ? Script.Manner.IN_TURN : part.manner()) {
          case IN_TURN -> inTurn(part.steps(), bound -> alone(bound, store), true);
          case DIALOGUE -> dialogue(part, store);
          case BATCH, ATOMIC_BATCH -> batch(part, store);
        }
      }
    } catch (StoreException e) {
      throw script.writes()
          ? Errors.restated(e, wrote || (sentWrite && e.mayHaveTakenEffect()))
          : e;
    }
    return new Answer(answer);
  }

  private Rows alone(Bound bound, Statements store) throws StoreException {
    sentWrite = bound.statement().writes();
    return strongest && !sentWrite ? store.runStrongest(bound) : store.run(bound);
  }

  private void inTurn(List<Step> steps, Statements.Runner runner, boolean commitsEach)
      throws StoreException {
    for (Step step : steps) {
      List<Rows> answers = new ArrayList<>();
      for (Bound bound : bindings.bind(step)) {
        try {
          answers.add(applied(runner.run(bound), step));
        } catch (StoreException e) {
          throw step.placed().blame(e);
        }
        wrote |= commitsEach && bound.statement().writes();
      }
      take(step, answers);
    }
  }

  /** Cassandra answers a conditional write with a row in any case. */
  private static Rows applied(Rows rows, Step step) throws StoreException {
    if (step.mustReturn()
        && (rows.values().isEmpty()
            || (rows.columns().get(0).equals("[applied]")
                && Boolean.FALSE.equals(rows.values().get(0).get(0))))) {
      throw StoreException.failed(
          "not-applied", "this statement must return a row, and did not apply", null);
    }
    return rows;
  }

  private void dialogue(Script.Part part, Statements store) throws StoreException {
    sentWrite = part.writes();
    try {
      store.transaction(
          part.writes(),
          runner -> {
            try {
              inTurn(part.steps(), runner, false);
              return Rows.NONE;
            } catch (StoreException e) {
              blamed = true;
              throw e;
            }
          });
    } catch (StoreException e) {
      throw blamed ? e : Errors.at(part.place(), e);
    }
    wrote |= part.writes();
  }

  private void batch(Script.Part part, Statements store) throws StoreException {
    List<Bound> all = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    for (Step step : part.steps()) {
      all.addAll(bindings.bind(step));
      ends.add(all.size());
    }
    sentWrite = part.writes();
    List<Rows> answers;
    try {
      answers =
          all.isEmpty()
              ? List.of()
              : store.together(all, part.manner() == Script.Manner.ATOMIC_BATCH);
    } catch (StoreException e) {
      throw Errors.at(part.place(), e);
    }
    wrote |= part.writes();
    for (int i = 0; i < ends.size(); i++) {
      take(part.steps().get(i), answers.subList(i == 0 ? 0 : ends.get(i - 1), ends.get(i)));
    }
  }

  private void take(Step step, List<Rows> answers) throws StoreException {
    Rows rows;
    try {
      rows =
          step.shaping().apply(answers, (reference, turn) -> bindings.value(reference, step, turn));
    } catch (StoreException e) {
      throw step.placed().blame(e);
    }
    if (step.name() != null) {
      bindings.name(step.name(), rows);
      return;
    }
    for (List<@Nullable Object> row : rows.values()) {
      if (row.stream().anyMatch(Objects::nonNull)) {
        answer.add(row);
      }
    }
  }
}
