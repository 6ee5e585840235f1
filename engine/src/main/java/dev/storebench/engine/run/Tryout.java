package dev.storebench.engine.run;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.InputException;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.statements.Transcript;
import dev.storebench.engine.trial.Phase;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.statements.StatementWorkload;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * One store and model's turn in a {@link Preflight}. The adapter runs in the parent's JVM here, so
 * it gets a thread that can be left behind.
 */
final class Tryout {
  /** The server has refused a statement, or answered it wrongly. */
  static final class Rejected extends Exception {
    private static final long serialVersionUID = 1;

    Rejected(StoreException cause) {
      super(cause.getMessage(), cause);
    }
  }

  /** After Ctrl-C, for the request under way and the removal of the data. */
  private static final long STOP_PATIENCE_NANOS = Duration.ofSeconds(60).toNanos();

  private static final long POLL_MILLIS = 20;

  /** Errors that say nothing about the statement that met them. */
  private static final Set<String> NOT_THE_STATEMENTS =
      Set.of(
          "timeout",
          "pool-timeout",
          "replica-timeout",
          "connect",
          "connection",
          "closed",
          "shutdown",
          "interrupted",
          "unavailable",
          "no-primary",
          "cluster-down",
          "loading",
          "not-ready",
          "overloaded",
          "throttled",
          "too-many-clients",
          "unreplicated",
          "too-few-copies",
          "no-replicas");

  private final TrialPlan trial;
  private final Target target;
  private final Progress progress;
  private final Interruption interruption;
  private final Silence silence;
  private volatile boolean dataLeft;

  Tryout(
      TrialPlan trial,
      Target target,
      Progress progress,
      Interruption interruption,
      Silence silence) {
    this.trial = trial;
    this.target = target;
    this.progress = progress;
    this.interruption = interruption;
    this.silence = silence;
  }

  /** Empty after Ctrl-C. */
  Optional<Transcript> run() throws Rejected, StoreException {
    FutureTask<Optional<Transcript>> task = new FutureTask<>(this::perform);
    Thread thread = new Thread(task, "tryout");
    thread.setDaemon(true);
    thread.start();
    try {
      return awaitEnd(thread) ? task.get() : Optional.empty();
    } catch (InterruptedException e) {
      interruption.ask();
      return Optional.empty();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Rejected rejected) {
        throw rejected;
      }
      if (e.getCause() instanceof InputException refused) {
        throw refused;
      }
      throw e.getCause() instanceof StoreException trouble
          ? trouble
          : StoreException.unknown("adapter-error", String.valueOf(e.getCause()), e);
    } finally {
      if (dataLeft) {
        progress.note(Namespaces.leftBehind(target.namespace()));
      }
    }
  }

  /** Returns false if it does not end soon after Ctrl-C. */
  private boolean awaitEnd(Thread thread) throws StoreException, InterruptedException {
    while (thread.isAlive() && !interruption.asked()) {
      Optional<String> hang = silence.overrun(trial, Phase.STARTING);
      if (hang.isPresent()) {
        throw StoreException.unknown("timeout", hang.get(), null);
      }
      thread.join(POLL_MILLIS);
    }
    TimeUnit.NANOSECONDS.timedJoin(thread, STOP_PATIENCE_NANOS);
    return !thread.isAlive();
  }

  private Optional<Transcript> perform() throws Rejected, StoreException {
    boolean makes = !target.layout().statements().existing();
    try (Store store = trial.adapter().open(target)) {
      try {
        if (makes) {
          dataLeft = trial.hosting() == Hosting.URL;
          store.create();
        }
        return transcribe(store);
      } finally {
        if (dataLeft) {
          remove(store);
        }
      }
    }
  }

  private Optional<Transcript> transcribe(Store store) throws Rejected, StoreException {
    BooleanSupplier stopped =
        () -> {
          // It is asked before each request.
          silence.broken();
          return interruption.asked();
        };
    try {
      return Transcript.of(
          (StatementWorkload) trial.workload(), store, trial.records(), trial.seed(), stopped);
    } catch (StoreException e) {
      if (NOT_THE_STATEMENTS.contains(e.errorClass()) || interruption.asked()) {
        throw e;
      }
      throw new Rejected(e);
    }
  }

  private void remove(Store store) {
    try {
      store.remove();
      dataLeft = false;
    } catch (StoreException e) {
      // The user hears that it is left, and the check's own result stands.
    }
  }
}
