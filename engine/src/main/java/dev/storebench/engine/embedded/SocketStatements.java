package dev.storebench.engine.embedded;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.ConnectionPool;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The statements of a {@link SocketStore}. A transaction keeps its connection to its end. */
final class SocketStatements implements Statements {
  private final Path socket;
  private final ConnectionPool<Connection> pool;
  private final long timeoutNanos;
  private final LongConsumer costs;

  /** {@code costs} hears what the socket added to each call of a request. */
  SocketStatements(
      Path socket, ConnectionPool<Connection> pool, long timeoutNanos, LongConsumer costs) {
    this.socket = socket;
    this.pool = pool;
    this.timeoutNanos = timeoutNanos;
    this.costs = costs;
  }

  @Override
  public void setUp(Statement statement) throws StoreException {
    administer(Errand.SET_UP, List.of(new Bound(statement, List.of())));
  }

  @Override
  public void check(Bound sample) throws StoreException {
    administer(Errand.CHECK, List.of(sample));
  }

  @Override
  public void load(List<Bound> batch) throws StoreException {
    administer(Errand.LOAD, batch);
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    return ask(Errand.RUN, List.of(bound)).get(0);
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    return ask(Errand.RUN_STRONGEST, List.of(bound)).get(0);
  }

  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    return ask(atomic ? Errand.ATOMIC_BATCH : Errand.BATCH, batch);
  }

  @Override
  public Rows transaction(boolean writes, Dialogue dialogue) throws StoreException {
    Talk talk = open(writes ? Errand.BEGIN_WRITING : Errand.BEGIN_READING, List.of());
    boolean committing = false;
    try {
      talk.rows();
      Rows rows = dialogue.with(bound -> talk.send(Errand.RUN, List.of(bound)).rows().get(0));
      committing = true;
      talk.send(Errand.COMMIT, List.of()).rows();
      pool.release(talk.connection);
      return rows;
    } catch (StoreException e) {
      pool.discard(talk.connection);
      throw committing ? e : StoreException.failed(e.errorClass(), e.getMessage(), e);
    } catch (RuntimeException e) {
      pool.discard(talk.connection);
      throw e;
    }
  }

  private List<Rows> ask(Errand errand, List<Bound> statements) throws StoreException {
    Talk talk = open(errand, statements);
    try {
      return talk.rows();
    } finally {
      pool.release(talk.connection);
    }
  }

  /** Takes another connection only when the call provably never left: that is no retry. */
  private Talk open(Errand errand, List<Bound> statements) throws StoreException {
    while (true) {
      Connection connection = pool.take();
      try {
        return new Talk(connection, timeoutNanos).send(errand, statements);
      } catch (StoreException e) {
        pool.discard(connection);
        if (!connection.wasStale(e)) {
          throw e;
        }
      }
    }
  }

  private void administer(Errand errand, List<Bound> statements) throws StoreException {
    try (Connection connection = Connection.open(socket, Connection.UNBOUNDED)) {
      new Talk(connection, Connection.UNBOUNDED).send(errand, statements).rows();
    }
  }

  private final class Talk {
    private final Connection connection;
    private final long limitNanos;
    private @Nullable Frame answer;
    private long roundTripNanos;

    Talk(Connection connection, long limitNanos) {
      this.connection = connection;
      this.limitNanos = limitNanos;
    }

    /** Throws only if the socket fails. */
    Talk send(Errand errand, List<Bound> statements) throws StoreException {
      long startNanos = System.nanoTime();
      Frame frame = connection.begin(Call.STATEMENTS);
      frame.putConstant(errand);
      statements.forEach(bound -> StatementCodec.put(bound, frame));
      answer = connection.exchange(limitNanos);
      roundTripNanos = System.nanoTime() - startNanos;
      return this;
    }

    /** Throws the store's own error, which leaves the connection fit for use. */
    List<Rows> rows() throws StoreException {
      Frame frame = Objects.requireNonNull(answer);
      AnswerCodec.take(frame, SocketStore.NO_RECORDS);
      costs.accept(roundTripNanos - frame.takeLong());
      List<Rows> all = new ArrayList<>();
      while (frame.hasMore()) {
        all.add(StatementCodec.takeRows(frame));
      }
      return all;
    }
  }
}
