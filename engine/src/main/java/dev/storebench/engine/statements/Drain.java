package dev.storebench.engine.statements;

import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Sweep;
import dev.storebench.workloads.statements.Answer;
import dev.storebench.workloads.statements.Expectation;
import dev.storebench.workloads.statements.Inputs;
import dev.storebench.workloads.statements.Script;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Takes what is left in queues, until each has said that it is empty while nobody else was taking
 * from it. With others at work, a queue may look empty only because its last items are locked.
 */
final class Drain {
  /** Takes in one sweep, which shares them among its threads. */
  private static final int ROUND = 1_000;

  /** Only an operation that leaves what it returns gives one id this often. */
  private static final int ENDLESS = 100;

  private final Script take;
  private final Statements store;
  private final Expectation expected;
  private final IdLog log;
  private final AtomicLong unanswered;
  private final Map<Long, Integer> times = new ConcurrentHashMap<>();

  private volatile boolean endless;

  Drain(Script take, Statements store, Expectation expected, IdLog log, AtomicLong unanswered) {
    this.take = take;
    this.store = store;
    this.expected = expected;
    this.log = log;
    this.unanswered = unanswered;
  }

  /** Returns false if the run was stopped first. */
  boolean run(List<Inputs> queues, Sweep sweep, Duration patience) throws StoreException {
    Set<Inputs> open = ConcurrentHashMap.newKeySet();
    open.addAll(queues);
    boolean confirmed = false;
    while (!endless && !confirmed) {
      // Once all have looked empty, each is asked once more.
      boolean confirming = open.isEmpty();
      List<Inputs> asked = confirming ? queues : List.copyOf(open);
      Sweep.Step step =
          number -> {
            Inputs queue = asked.get((int) (number % asked.size()));
            if (!confirming && !open.contains(queue)) {
              return 0;
            }
            if (!takeFrom(queue)) {
              open.remove(queue);
            } else if (confirming) {
              open.add(queue);
            }
            return 1;
          };
      if (!sweep.run(
          confirming ? asked.size() : Math.max(ROUND, asked.size()),
          patience,
          () -> step,
          done -> {})) {
        return false;
      }
      confirmed = confirming && open.isEmpty();
    }
    return true;
  }

  private boolean takeFrom(Inputs queue) throws StoreException {
    Answer answer;
    try {
      answer = take.performStrongest(store, queue);
    } catch (StoreException e) {
      unanswered.addAndGet(e.mayHaveTakenEffect() ? 1 : 0);
      throw e;
    }
    long[] ids = Search.ids(answer, expected).toArray();
    for (long hash : ids) {
      log.add(hash, IdLog.TAKEN);
      if (log.follows(hash) && times.merge(hash, 1, Integer::sum) >= ENDLESS) {
        endless = true;
      }
    }
    return ids.length > 0;
  }
}
