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
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Chooses the server and the transaction for each of the user's statements. */
final class PostgresStatements implements Statements {
  /** Statements in one message to the driver, which takes 65,535 parameters in all. */
  private static final int PIPELINE = 32;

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
    return client.call(
        connection -> calls.send(connection, client.endpoint(), List.of(bound)).get(0));
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    Client client = primary();
    return client.call(
        connection -> {
          // The user may well point a workload that only reads at a standby.
          if (target.layout().statements() != Scope.EXISTING_READ_ONLY) {
            Errors.refuseStandby(client.endpoint(), connection);
          }
          return calls.send(connection, client.endpoint(), List.of(bound)).get(0);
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

  private List<Rows> sendAll(Connection connection, Endpoint endpoint, List<Bound> batch)
      throws SQLException, StoreException {
    try (Transaction transaction = new Transaction(connection)) {
      List<Rows> answers = new ArrayList<>(batch.size());
      for (int from = 0; from < batch.size(); from += PIPELINE) {
        List<Bound> part = batch.subList(from, Math.min(batch.size(), from + PIPELINE));
        answers.addAll(sendUncommitted(connection, endpoint, part));
      }
      commit(transaction, connection, endpoint);
      return answers;
    }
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
