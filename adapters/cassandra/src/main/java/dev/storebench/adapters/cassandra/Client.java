package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverExecutionProfile;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Sends statements over one session, which all workers share, and waits for their rows. */
final class Client implements AutoCloseable {
  /** For loads and schema changes, which the request time-out does not bind. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  /**
   * Two statements for each of the 10,000 requests that may be in flight. Wide scans could ask for
   * more, and wait here: the driver would fail them once a connection's streams ran out.
   */
  private static final int MOST_PENDING = 20_000;

  private static final long POLL_MILLIS = 200;

  private final Shared shared;
  private final CqlSession session;
  private final Endpoint endpoint;
  private final Duration timeout;
  private final Levels levels;

  /** What all clients of one session have in common. */
  private record Shared(Semaphore pending, AtomicBoolean closed, boolean zoned) {}

  static Client connect(Endpoint endpoint, DriverSettings driver, Duration timeout)
      throws StoreException {
    Shared shared = new Shared(new Semaphore(MOST_PENDING), new AtomicBoolean(), driver.zoned());
    return new Client(
        shared, Sessions.connect(endpoint, driver), endpoint, timeout, driver.levels());
  }

  private Client(
      Shared shared, CqlSession session, Endpoint endpoint, Duration timeout, Levels levels) {
    this.shared = shared;
    this.session = session;
    this.endpoint = endpoint;
    this.timeout = timeout;
    this.levels = levels;
  }

  /** A client of the same session that reads from every replica. */
  Client readingAll() {
    return new Client(shared, session, endpoint, timeout, levels.readingAll());
  }

  DriverExecutionProfile config() {
    return session.getContext().getConfig().getDefaultProfile();
  }

  Duration timeout() {
    return timeout;
  }

  Levels levels() {
    return levels;
  }

  /** The nodes of the local data centre, or of all zones, whether up or down. */
  List<Node> nodes() {
    return session.getMetadata().getNodes().values().stream()
        .filter(
            node -> isLocal(node) || (shared.zoned() && node.getDistance() == NodeDistance.REMOTE))
        .toList();
  }

  private static boolean isLocal(Node node) {
    return node.getDistance() == NodeDistance.LOCAL;
  }

  List<Node> connectedNodes() {
    return nodes().stream().filter(node -> node.getOpenConnections() > 0).toList();
  }

  /** The local one. */
  String datacenter() {
    return requireNonNull(
        nodes().stream().filter(Client::isLocal).findFirst().orElseThrow().getDatacenter());
  }

  /** The time for writes that must win or lose against others together. */
  long nextTimestamp() {
    return session.getContext().getTimestampGenerator().next();
  }

  /**
   * The driver's preparation ignores a statement's own time-out, and obeys only that of its
   * profile. Bind the result through {@link #binding}, or it inherits that profile.
   */
  PreparedStatement prepare(SimpleStatement statement, Duration patience) throws StoreException {
    refuseIfClosed();
    // Only without a profile of their own do callers that come at once share one preparation.
    return await(
        session.prepareAsync(
            patience.equals(timeout)
                ? statement
                : statement.setExecutionProfile(
                    config().withDuration(DefaultDriverOption.REQUEST_TIMEOUT, patience))));
  }

  /** Starts a statement that has the request time-out, whichever its preparation had. */
  static BoundStatementBuilder binding(PreparedStatement statement, Object... values) {
    return statement.boundStatementBuilder(values).setExecutionProfile(null);
  }

  /** A read at the level that the request asks for. */
  BoundStatement asAsked(BoundStatement read, Request request) {
    return read.setConsistencyLevel(request.strongest() ? ConsistencyLevel.ALL : levels.read());
  }

  /** Sends a statement and does not wait. Pass the result to {@link #rows}. */
  CompletionStage<AsyncResultSet> send(Statement<?> statement) throws StoreException {
    refuseIfClosed();
    try {
      if (!shared.pending().tryAcquire(timeout.toNanos(), TimeUnit.NANOSECONDS)) {
        throw StoreException.failed("throttled", "too many statements are in flight", null);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted before sending", e);
    }
    return session
        .executeAsync(statement)
        .whenComplete((result, error) -> shared.pending().release());
  }

  /** Waits for a statement that was sent, and fetches all its pages. */
  List<Row> rows(CompletionStage<AsyncResultSet> sent) throws StoreException {
    List<Row> rows = new ArrayList<>();
    for (AsyncResultSet page = await(sent); ; page = await(page.fetchNextPage())) {
      page.currentPage().forEach(rows::add);
      if (!page.hasMorePages()) {
        return rows;
      }
    }
  }

  List<Row> execute(Statement<?> statement) throws StoreException {
    return rows(send(statement));
  }

  /** Gives no rows if the server lacks the table or the option, or keeps it from this account. */
  List<Row> executeIfAllowed(Statement<?> statement) throws StoreException {
    try {
      return execute(statement);
    } catch (StoreException e) {
      if (e.getCause() instanceof QueryValidationException) {
        return List.of();
      }
      throw e;
    }
  }

  /**
   * Runs statements concurrently, and gives the rows of each in the statements' order.
   *
   * @param window the most that are in flight at once
   */
  List<List<Row>> executeAll(List<? extends Statement<?>> statements, int window)
      throws StoreException {
    Deque<CompletionStage<AsyncResultSet>> sent = new ArrayDeque<>();
    List<List<Row>> answers = new ArrayList<>(statements.size());
    for (Statement<?> statement : statements) {
      if (sent.size() == window) {
        answers.add(rows(sent.remove()));
      }
      sent.add(send(statement));
    }
    while (!sent.isEmpty()) {
      answers.add(rows(sent.remove()));
    }
    return answers;
  }

  /** Sends two writes at once. They have failed only if neither may have taken effect. */
  void executeBoth(Statement<?> one, Statement<?> other) throws StoreException {
    CompletionStage<AsyncResultSet> first = send(one);
    StoreException error = null;
    try {
      execute(other);
    } catch (StoreException e) {
      error = e;
    }
    try {
      await(first);
    } catch (StoreException e) {
      throw error == null || error.mayHaveTakenEffect() ? Errors.unknown(e) : e;
    }
    if (error != null) {
      throw Errors.unknown(error);
    }
  }

  /** A statement outside the measurement, which may be repeated and may take long. */
  static SimpleStatement chore(String cql, Object... values) {
    return SimpleStatement.newInstance(cql, values).setIdempotent(true).setTimeout(PATIENCE);
  }

  /** The wait between two looks at work that the server has in hand. */
  static void pause() throws StoreException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.failed("interrupted", "interrupted while waiting for Cassandra", e);
    }
  }

  private <T> T await(CompletionStage<T> stage) throws StoreException {
    try {
      return stage.toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw Errors.of(endpoint, requireNonNull(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw StoreException.unknown("interrupted", "interrupted while waiting for an answer", e);
    }
  }

  private void refuseIfClosed() throws StoreException {
    if (shared.closed().get()) {
      throw StoreException.failed("closed", "the store is closed", null);
    }
  }

  @Override
  public void close() {
    shared.closed().set(true);
    session.forceCloseAsync();
  }
}
