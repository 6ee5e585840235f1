package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Sweep;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Application;
import dev.storebench.workloads.statements.Application.Comparing;
import dev.storebench.workloads.statements.Inputs;
import dev.storebench.workloads.statements.Script;
import dev.storebench.workloads.statements.StatementWorkload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** What one store and model answered to a short sequence of requests, sent one at a time. */
public record Transcript(List<Entry> entries) {
  /** Few enough to load at once, and so that most reads find something. */
  private static final long MOST_RECORDS = 2_000;

  private static final int REQUESTS = 300;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /**
   * One answer that is compared.
   *
   * @param request such as "request 7, show with post = 3"
   */
  public record Entry(
      int number, String operation, String request, String place, List<String> rows) {}

  /**
   * Sets a model up in a created store, loads it small, and asks each operation of the mix in turn.
   * In the user's own data nothing is written. Empty if the run was stopped first.
   */
  public static Optional<Transcript> of(
      StatementWorkload workload, Store store, long records, long seed, BooleanSupplier stopped)
      throws StoreException {
    Application application = workload.application();
    Statements statements = store.statements();
    long few = application.scope().existing() ? records : Math.min(records, MOST_RECORDS);
    Filling filling = new Filling(workload, statements, few, seed);
    filling.load(stopped, done -> {});
    List<String> operations = List.copyOf(application.mix().keySet());
    LongFunction<Draw> draws = index -> filling.draws().request(0, index);
    List<Entry> entries = new ArrayList<>();
    // The user's own queries may take seconds each.
    int requests =
        operations.size()
            * (application.scope().existing() ? 3 : Math.max(10, REQUESTS / operations.size()));
    for (int index = 0; index < requests && !stopped.getAsBoolean(); index++) {
      String operation = operations.get(index % operations.size());
      Script script = workload.chosen().script(operation);
      if (script.writes() && application.scope().existing()) {
        continue;
      }
      Draw draw = draws.apply(index);
      Inputs inputs = script.inputs(draw);
      // A replica may not have the last write yet, which is no fault of the model's.
      Answer answer = script.performStrongest(statements, inputs);
      for (Audit audit : filling.audits()) {
        audit.sending(operation);
        audit.ended(operation, Outcome.OK, index, draws, draw, answer);
      }
      Comparing comparing =
          application
              .answers()
              .getOrDefault(operation, script.writes() ? Comparing.IGNORED : Comparing.UNORDERED);
      if (comparing != Comparing.IGNORED) {
        String request =
            "request %d, %s with %s,".formatted(index + 1, operation, inputs.describe());
        entries.add(
            new Entry(
                index,
                operation,
                request,
                script.place(),
                answer.lines(comparing == Comparing.ORDERED)));
      }
    }
    for (Audit audit : filling.audits()) {
      check(audit, stopped);
    }
    return stopped.getAsBoolean() ? Optional.empty() : Optional.of(new Transcript(entries));
  }

  private static void check(Audit audit, BooleanSupplier stopped) throws StoreException {
    List<StoreException> trouble = new ArrayList<>();
    Audited audited = audit.settle(new Sweep(4, stopped), PATIENCE, trouble::add);
    if (!trouble.isEmpty()) {
      throw trouble.get(0);
    }
    if (audited.example() != null) {
      throw StoreException.failed(
          "wrong-answer",
          "%s: this does not hold even for one request at a time: %s."
              .formatted(audit.place(), audited.example()),
          null);
    }
  }

  /** The first answer that differs from another pair's to the same request, in words. */
  public Optional<Disagreement> against(Transcript other, String otherName) {
    Map<Integer, Entry> theirs =
        other.entries.stream().collect(Collectors.toMap(Entry::number, entry -> entry));
    for (Entry entry : entries) {
      Entry same = theirs.get(entry.number());
      Optional<String> difference =
          same == null ? Optional.empty() : Answer.difference(entry.rows(), otherName, same.rows());
      if (difference.isPresent()) {
        return Optional.of(
            new Disagreement(entry.place(), entry.request() + " gave " + difference.get()));
      }
    }
    return Optional.empty();
  }

  /** Where the statement stands, and how its answer differs. */
  public record Disagreement(String place, String words) {}

  /** The operations that were compared and never gave a row, so that comparing showed nothing. */
  public List<String> alwaysEmpty() {
    return entries.stream()
        .map(Entry::operation)
        .distinct()
        .filter(
            name ->
                entries.stream()
                    .noneMatch(entry -> entry.operation().equals(name) && !entry.rows().isEmpty()))
        .toList();
  }
}
