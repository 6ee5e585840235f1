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
  private boolean wrote;

  /** Whether a transaction's own statement met the error, which then names its place already. */
  private boolean blamed;

  Performance(Inputs inputs) {
    bindings = new Bindings(inputs);
  }

  Answer of(List<Script.Part> parts, Statements store) throws StoreException {
    try {
      for (Script.Part part : parts) {
        switch (part.manner()) {
          case IN_TURN -> inTurn(part.steps(), bound -> noting(bound, store.run(bound)));
          case DIALOGUE -> dialogue(part, store);
          case BATCH, ATOMIC_BATCH -> batch(part, store);
        }
      }
    } catch (StoreException e) {
      throw wrote ? Errors.partly(e) : e;
    }
    return new Answer(answer);
  }

  Answer inTurn(List<Step> steps, Statements.Runner runner) throws StoreException {
    for (Step step : steps) {
      List<Rows> answers = new ArrayList<>();
      for (Bound bound : bindings.bind(step)) {
        try {
          answers.add(runner.run(bound));
        } catch (StoreException e) {
          throw step.placed().blame(e);
        }
      }
      take(step, answers);
    }
    return new Answer(answer);
  }

  private Rows noting(Bound bound, Rows rows) {
    wrote |= bound.statement().writes();
    return rows;
  }

  private void dialogue(Script.Part part, Statements store) throws StoreException {
    try {
      store.transaction(
          part.writes(),
          runner -> {
            try {
              inTurn(part.steps(), runner);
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
