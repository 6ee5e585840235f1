package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.parameters.Draws;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Cells;
import dev.storebench.workloads.statements.Loading;
import dev.storebench.workloads.statements.Model;
import dev.storebench.workloads.statements.Placed;
import dev.storebench.workloads.statements.Script;
import dev.storebench.workloads.statements.StatementWorkload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

/**
 * Sets a model up, has the server judge its statements, and loads it. The load runs on one thread
 * and repeats nothing, since the user's statements need be safe neither to race nor to repeat.
 */
public final class Filling {
  private static final int BATCH = 500;

  private static final int MOST_QUERIED = 1_000_000;

  private final StatementWorkload workload;
  private final Model model;
  private final Statements store;
  private final long records;
  private final Draws draws;
  private final List<Audit> audits;

  /** Makes the tables in a created store, or asks the user's own for the parameters' values. */
  public Filling(StatementWorkload workload, Statements store, long records, long seed)
      throws StoreException {
    this.workload = workload;
    this.store = store;
    this.records = records;
    model = workload.chosen();
    for (Placed placed : model.setup()) {
      try {
        store.setUp(placed.statement());
      } catch (StoreException e) {
        throw placed.blame(e);
      }
    }
    Map<String, Rows> answers = new HashMap<>();
    for (Map.Entry<String, Placed> query : model.queries().entrySet()) {
      answers.put(query.getKey(), ask(query.getValue()));
    }
    draws = workload.draws(records, seed, answers);
    for (Script script : model.scripts().values()) {
      script.check(store, script.inputs(draws.request(0, 0)));
    }
    audits =
        workload.application().expectations().stream()
            .filter(expected -> model.scripts().keySet().containsAll(expected.readers()))
            .map(expected -> new Audit(expected, model, store))
            .toList();
  }

  public Draws draws() {
    return draws;
  }

  /** One for each of the workload's expectations that applies to the model. */
  public List<Audit> audits() {
    return audits;
  }

  /** Returns false if the run was stopped first. The progress is in requests. */
  public boolean load(BooleanSupplier stopped, LongConsumer progress) throws StoreException {
    long done = 0;
    for (Loading step : model.load()) {
      Script script = model.script(step.operation());
      long times = step.times(workload.application().parameters(), records);
      LongFunction<Draw> source = index -> draws.loading(step.operation(), index, step.walked());
      List<Audit> following =
          audits.stream().filter(audit -> audit.follows(step.operation())).toList();
      List<Bound> batch = new ArrayList<>();
      for (long index = 0; index < times && !stopped.getAsBoolean(); index++) {
        Draw draw = source.apply(index);
        Answer answer = new Answer(List.of());
        if (script.usesRows() || workload.application().takes(step.operation())) {
          answer = script.performStrongest(store, script.inputs(draw));
        } else {
          batch.addAll(script.bound(script.inputs(draw)));
        }
        for (Audit audit : following) {
          audit.loaded(step.operation(), index, source, draw, answer);
        }
        if (batch.size() >= BATCH || index == times - 1) {
          send(script, batch);
        }
        if (++done % BATCH == 0) {
          progress.accept(done);
        }
      }
    }
    progress.accept(done);
    return !stopped.getAsBoolean();
  }

  private void send(Script script, List<Bound> batch) throws StoreException {
    try {
      if (!batch.isEmpty()) {
        store.load(List.copyOf(batch));
      }
    } catch (StoreException e) {
      throw script.blame(e);
    }
    batch.clear();
  }

  /** In an order of our own, so that a seed picks the same rows whichever order they came in. */
  private Rows ask(Placed query) throws StoreException {
    Rows rows;
    try {
      rows = store.run(new Bound(query.statement(), List.of()));
    } catch (StoreException e) {
      throw query.blame(e);
    }
    if (rows.values().isEmpty() || rows.values().size() > MOST_QUERIED) {
      String message =
          "this query gave %d rows, and a parameter needs from 1 to a million."
              .formatted(rows.values().size());
      throw query.blame(StoreException.failed("wrong-answer", message, null));
    }
    return new Rows(
        rows.columns(),
        rows.values().stream()
            .map(row -> Map.entry(Cells.text(row), row))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList());
  }
}
