package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.sql.Parsed;
import dev.storebench.adapters.sql.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.regex.Pattern;

/** Chooses the server and the transaction for each of the user's statements. */
final class PostgresStatements implements Statements {
  /** Statements in one message to the driver, which takes 65,535 parameters in all. */
  private static final int PIPELINE = 32;

  private static final Bound BEGIN = control("BEGIN");
  private static final Bound COMMIT = control("COMMIT");

  /** Statements that can commit a part of their work, unless they are in a transaction. */
  private static final Pattern IN_STEPS = Pattern.compile("^(CALL|DO) | CONCURRENTLY ");

  private final ReadWriteLock loading = new ReentrantReadWriteLock();
  private final Target target;
  private final Route route;
  private final Calls calls;

  PostgresStatements(Target target, Route route) {
    this.target = target;
    this.route = route;
    calls = new Calls(target.layout().statements());
  }

  /** Standbys replay it by themselves, and settling waits for those that will be read from. */
  @Override
  public void setUp(Statement statement) throws StoreException {
    Parsed parsed = calls.parse(statement);
    // A partitioned table has no rows of its own, and cannot be unlogged.
    boolean unlogged =
        target.settings().durability() == Durability.NONE
            && parsed.outline().matches("CREATE TABLE (?!.* PARTITION BY (RANGE|LIST|HASH) ).*");
    String sql = unlogged ? parsed.jdbc().replaceFirst("\\w+", "CREATE UNLOGGED") : parsed.jdbc();
    primary()
        .within(
            Duration.ZERO,
            connection -> {
              try (PreparedStatement prepared = connection.prepareStatement(sql)) {
                return prepared.execute();
              }
            });
  }

  @Override
  public void check(Bound sample) throws StoreException {
    primary().within(Client.PATIENCE, connection -> calls.judge(connection, sample));
  }

  /**
   * Batches that change the same rows in different orders would deadlock, so only plain inserts go
   * side by side. If a trigger makes even those deadlock, the undone batch goes again, alone.
   */
  @Override
  public void load(List<Bound> batch) throws StoreException {
    boolean plain = true;
    for (Bound bound : batch) {
      String outline = calls.parse(bound.statement()).outline();
      plain &= outline.startsWith("INSERT ") && !outline.contains(" ON CONFLICT ");
    }
    try {
      load(batch, plain ? loading.readLock() : loading.writeLock());
    } catch (StoreException e) {
      if (!e.errorClass().equals(Errors.DEADLOCK)) {
        throw e;
      }
      load(batch, loading.writeLock());
    }
  }

  private void load(List<Bound> batch, Lock turn) throws StoreException {
    turn.lock();
    try {
      Client client = primary();
      client.within(Client.PATIENCE, connection -> sendAll(connection, client.endpoint(), batch));
    } finally {
      turn.unlock();
    }
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    Client client = client(bound.statement().writes());
    AtomicBoolean sent = new AtomicBoolean();
    try {
      return client.call(
          connection -> {
            try {
              return calls.send(connection, client.endpoint(), List.of(bound)).get(0);
            } catch (SQLException e) {
              sent.set(true);
              throw e;
            }
          });
    } catch (StoreException e) {
      // Only out here, since the client would drop a sound connection after an unknown outcome.
      throw sent.get() && IN_STEPS.matcher(calls.parse(bound.statement()).outline()).find()
          ? StoreException.unknown(e.errorClass(), e.getMessage(), e.getCause())
          : e;
    }
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    Client client = primary();
    return client.call(
        connection -> {
          // First, since a session hears of its server's promotion only with an answer.
          Rows rows = calls.send(connection, client.endpoint(), List.of(bound)).get(0);
          // The user may well point a workload that only reads at a standby.
          if (target.layout().statements() != Scope.EXISTING_READ_ONLY) {
            Errors.refuseStandby(client.endpoint(), connection);
          }
          return rows;
        });
  }

  /**
   * Writes go as one transaction in any case: the driver would commit them in groups of its own.
   */
  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    boolean writes = batch.stream().anyMatch(bound -> bound.statement().writes());
    Client client = client(writes);
    return client.call(
        connection ->
            writes || atomic || batch.isEmpty()
                ? sendAll(connection, client.endpoint(), batch)
                : calls.send(connection, client.endpoint(), batch));
  }

  @Override
  public Rows transaction(boolean writes, Dialogue dialogue) throws StoreException {
    Client client = client(writes);
    Endpoint endpoint = client.endpoint();
    return client.call(
        connection -> {
          try (Transaction transaction = new Transaction(connection)) {
            Rows rows =
                dialogue.with(
                    bound -> sendUncommitted(connection, endpoint, List.of(bound)).get(0));
            commit(transaction, connection, endpoint);
            return rows;
          }
        });
  }

  /**
   * One transaction, whose BEGIN and COMMIT travel with its first and last statements. An implicit
   * one would not do: the driver ends that wherever it fears for its buffers.
   */
  private List<Rows> sendAll(Connection connection, Endpoint endpoint, List<Bound> batch)
      throws StoreException {
    List<Rows> answers = new ArrayList<>(batch.size() + 2);
    try {
      calls.learnTypes(connection, batch);
      List<Bound> part = new ArrayList<>(List.of(BEGIN));
      for (int i = 0; i < batch.size(); i++) {
        if (i > 0 && i % PIPELINE == 0) {
          answers.addAll(sendUncommitted(connection, endpoint, part));
          part.clear();
        }
        part.add(batch.get(i));
      }
      part.add(COMMIT);
      answers.addAll(calls.send(connection, endpoint, part));
    } catch (SQLException e) {
      throw rolledBack(connection, Errors.answering(endpoint, e, Client.isOpen(connection)));
    } catch (StoreException e) {
      throw rolledBack(connection, e);
    }
    return answers.subList(1, answers.size() - 1);
  }

  /** Leaves the connection outside a transaction, or closed. */
  private static StoreException rolledBack(Connection connection, StoreException error) {
    try {
      Client.execute(connection, "ROLLBACK");
    } catch (SQLException e) {
      Client.hangUp(connection);
    }
    return error;
  }

  private static Bound control(String word) {
    return new Bound(new Statement(word, 0, List.of(), true), List.of());
  }

  private List<Rows> sendUncommitted(Connection connection, Endpoint endpoint, List<Bound> batch)
      throws StoreException {
    try {
      return calls.send(connection, endpoint, batch);
    } catch (SQLException e) {
      throw Transaction.undone(Errors.answering(endpoint, e, Client.isOpen(connection)));
    }
  }

  private static void commit(Transaction transaction, Connection connection, Endpoint endpoint)
      throws SQLException, StoreException {
    connection.clearWarnings();
    transaction.commit();
    Errors.requireReplicated(endpoint, connection.getWarnings());
  }

  private Client client(boolean writes) throws StoreException {
    return !writes && target.settings().replication().readFrom() == Replication.ReadFrom.ANY
        ? route.any()
        : primary();
  }

  private Client primary() throws StoreException {
    return route.primary().requests();
  }
}
