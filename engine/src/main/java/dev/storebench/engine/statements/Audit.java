package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Sweep;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.workloads.distributions.SplitMix;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Cells;
import dev.storebench.workloads.statements.Expectation;
import dev.storebench.workloads.statements.Model;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Follows the requests that one expectation is about, and afterwards sees whether it holds. */
public final class Audit {
  private static final int ENTRIES_PER_LEVEL = 500_000;

  private final Expectation expected;
  private final Model model;
  private final Statements store;
  private final IdLog log;
  private final AtomicLong underWay = new AtomicLong();

  /** Takes that were sent, and neither answered nor refused. */
  private final AtomicLong unanswered = new AtomicLong();

  // A write's origin is its request's number, or the complement of its index in the load.
  private volatile @Nullable LongFunction<Draw> requests;
  private volatile @Nullable LongFunction<Draw> loads;

  Audit(Expectation expected, Model model, Statements store) {
    this.expected = expected;
    this.model = model;
    this.store = store;
    log = new IdLog(ENTRIES_PER_LEVEL);
  }

  /** Where the expectation was written. */
  public String place() {
    return expected.place();
  }

  boolean follows(String operation) {
    return writes(operation) || takes(operation);
  }

  void loaded(String operation, long index, LongFunction<Draw> source, Draw draw, Answer answer) {
    if (writes(operation)) {
      loads = source;
    }
    acknowledged(operation, ~index, draw, answer);
  }

  void sending(String operation) {
    underWay.incrementAndGet();
    unanswered.addAndGet(takes(operation) ? 1 : 0);
  }

  void ended(
      String operation,
      Outcome outcome,
      long index,
      LongFunction<Draw> source,
      Draw draw,
      Answer answer) {
    requests = source;
    if (outcome == Outcome.OK) {
      acknowledged(operation, index, draw, answer);
    }
    unanswered.addAndGet(takes(operation) && outcome != Outcome.UNKNOWN ? -1 : 0);
    underWay.decrementAndGet();
  }

  /**
   * Reads back what was acknowledged. If that cannot finish, the counts are unknown rather than 0.
   *
   * @param trouble hears why it could not
   */
  public Audited settle(Sweep sweep, Duration patience, Consumer<StoreException> trouble) {
    // A driver that overruns its time-out may yet bring a job that would count as lost.
    long giveUpNanos = System.nanoTime() + patience.toNanos() / 3;
    while (underWay.get() > 0 && System.nanoTime() < giveUpNanos) {
      LockSupport.parkNanos(10_000_000);
    }
    Search search = new Search(expected, model, store, log, this::drawOf);
    Search.Findings found = null;
    try {
      found = search.run(sweep, patience, unanswered).orElse(null);
    } catch (StoreException e) {
      trouble.accept(e);
    }
    Audited.Kind kind = Audited.Kind.valueOf(expected.kind().name());
    return found == null
        ? new Audited(
            expected.name(),
            kind,
            search.size(),
            search.sampled(),
            null,
            null,
            null,
            unanswered.get(),
            null)
        : new Audited(
            expected.name(),
            kind,
            found.checked(),
            search.sampled(),
            found.lost(),
            found.repeated(),
            found.differing(),
            unanswered.get(),
            found.example());
  }

  private void acknowledged(String operation, long origin, Draw draw, Answer answer) {
    if (writes(operation)) {
      String id = expected.id();
      log.add(
          id == null ? SplitMix.scramble(origin) : IdLog.hash(Cells.text(draw.value(id))), origin);
    }
    if (takes(operation)) {
      Search.ids(answer, expected).forEach(hash -> log.add(hash, IdLog.TAKEN));
    }
  }

  private Draw drawOf(long origin) {
    return origin < 0
        ? Objects.requireNonNull(loads).apply(~origin)
        : Objects.requireNonNull(requests).apply(origin);
  }

  private boolean writes(String operation) {
    return expected.writer().equals(operation);
  }

  private boolean takes(String operation) {
    return expected.kind() == Expectation.Kind.TAKEN && expected.readers().contains(operation);
  }
}
