package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.Demand;
import dev.storebench.engine.tally.Ending;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Inputs;
import dev.storebench.workloads.statements.Script;
import dev.storebench.workloads.statements.StatementWorkload;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;
import org.jspecify.annotations.Nullable;

/** A trial's requests in one model's statements. */
public final class StatementDemand implements Demand {
  private final List<NamedOperation> operations;
  private final List<Errand> errands;
  private final Statements store;
  private final boolean overlaps;
  private final LongToIntFunction mix;
  private final LongFunction<Draw> draws;

  /** What sending an operation needs. An empty answer is a miss if it {@code seeks} rows. */
  private record Errand(String name, Script script, boolean seeks, List<Audit> audits) {}

  public StatementDemand(
      StatementWorkload workload, Store open, Filling filling, long seed, int trial)
      throws StoreException {
    store = open.statements();
    overlaps = open.overlapsRequests();
    operations = workload.operations();
    mix = workload.mix(seed, trial);
    draws = index -> filling.draws().request(trial, index);
    errands =
        operations.stream()
            .map(
                one ->
                    new Errand(
                        one.name(),
                        workload.chosen().script(one.name()),
                        !one.writes() || workload.application().takes(one.name()),
                        filling.audits().stream()
                            .filter(audit -> audit.follows(one.name()))
                            .toList()))
            .toList();
  }

  @Override
  public List<NamedOperation> operations() {
    return operations;
  }

  @Override
  public boolean overlaps() {
    return overlaps;
  }

  @Override
  public Sender sender() {
    return new StatementSender();
  }

  private final class StatementSender implements Sender {
    private static final Answer NONE = new Answer(List.of());

    private long index;
    private Errand errand = errands.get(0);
    private @Nullable Draw draw;
    private @Nullable Inputs inputs;
    private Answer answer = NONE;

    @Override
    public int prepare(long number, long dueNanos) {
      int operation = mix.applyAsInt(number);
      index = number;
      errand = errands.get(operation);
      draw = draws.apply(number);
      inputs = errand.script().inputs(draw);
      answer = NONE;
      return operation;
    }

    @Override
    public int operationAt(long number) {
      return mix.applyAsInt(number);
    }

    @Override
    public Ending send() {
      errand.audits().forEach(audit -> audit.sending(errand.name()));
      try {
        answer = errand.script().perform(store, Objects.requireNonNull(inputs));
        return errand.seeks() && answer.rows().isEmpty() ? Ending.MISS : Ending.OK;
      } catch (StoreException e) {
        return Ending.of(e);
      } catch (RuntimeException e) {
        return Ending.adapterError(e.toString());
      }
    }

    @Override
    public void ended(Ending ending) {
      for (Audit audit : errand.audits()) {
        audit.ended(
            errand.name(), ending.outcome(), index, draws, Objects.requireNonNull(draw), answer);
      }
    }
  }
}
