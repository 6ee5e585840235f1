package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The child's end of {@link SocketStatements}, on one connection. */
final class Errands {
  private static final List<Errand> ERRANDS = List.of(Errand.values());

  /** Sends the frame's answer, and waits until the next call is in the frame. */
  interface Turn {
    void take() throws IOException;
  }

  private final Frame frame;
  private final Statements store;
  private final Turn turn;
  private long startNanos;

  Errands(Frame frame, Statements store, Turn turn) {
    this.frame = frame;
    this.store = store;
    this.turn = turn;
  }

  /** Does the errand in the frame, and leaves its answer there. */
  void perform() throws StoreException {
    Errand errand = frame.takeConstant(ERRANDS);
    List<Bound> statements = statements();
    List<Rows> rows = List.of();
    switch (errand) {
      case SET_UP -> store.setUp(statements.get(0).statement());
      case CHECK -> store.check(statements.get(0));
      case LOAD -> store.load(statements);
      case RUN -> rows = List.of(store.run(statements.get(0)));
      case RUN_STRONGEST -> rows = List.of(store.runStrongest(statements.get(0)));
      case BATCH, ATOMIC_BATCH -> rows = store.together(statements, errand == Errand.ATOMIC_BATCH);
      case BEGIN_READING, BEGIN_WRITING ->
          store.transaction(errand == Errand.BEGIN_WRITING, this::converse);
      case COMMIT -> throw new IllegalStateException("a commit came outside a transaction");
    }
    answer(rows);
  }

  private Rows converse(Statements.Runner runner) throws StoreException {
    List<Rows> rows = List.of();
    while (true) {
      answer(rows);
      try {
        turn.take();
      } catch (IOException e) {
        throw StoreException.failed("connection", "the caller left its transaction", e);
      }
      frame.skip(Integer.BYTES);
      Errand errand = frame.takeConstant(ERRANDS);
      List<Bound> statements = statements();
      if (errand == Errand.COMMIT) {
        return Rows.NONE;
      }
      rows = List.of(runner.run(statements.get(0)));
    }
  }

  private List<Bound> statements() {
    List<Bound> statements = new ArrayList<>();
    while (frame.hasMore()) {
      statements.add(StatementCodec.takeBound(frame));
    }
    startNanos = System.nanoTime();
    return statements;
  }

  private void answer(List<Rows> rows) {
    long storeNanos = System.nanoTime() - startNanos;
    frame.begin();
    new AnswerCodec(frame).end(Answer.DONE, storeNanos);
    rows.forEach(each -> StatementCodec.put(each, frame));
  }
}
