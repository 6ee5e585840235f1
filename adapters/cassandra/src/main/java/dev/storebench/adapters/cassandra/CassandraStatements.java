package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.cassandra.Outline.Verb;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the user's CQL on the session of the portable requests. */
final class CassandraStatements implements Statements {
  /** The driver's default. Cassandra reads as many rows at a time when it aggregates. */
  private static final int SMALL_PAGE = 5000;

  private final Client client;
  private final Schema schema;
  private final Scope scope;
  private final Loading loading;
  private final Map<Statement, Prepared> cache = new ConcurrentHashMap<>();

  CassandraStatements(Client client, Schema schema, Scope scope) {
    this.client = client;
    this.schema = schema;
    this.scope = scope;
    loading = Loading.neverRepeated(client);
  }

  @Override
  public void setUp(Statement statement) throws StoreException {
    Translation translation = translation(statement);
    client.execute(
        SimpleStatement.newInstance(translation.cql())
            .setIdempotent(false)
            .setTimeout(Client.PATIENCE)
            .setConsistencyLevel(client.levels().load()));
    if (translation.outline().verb() == Verb.SCHEMA) {
      cache.clear();
      schema.awaitAgreement();
    }
  }

  /** A read is also run, since rights and values are judged only then. A null is no fair sample. */
  @Override
  public void check(Bound sample) throws StoreException {
    Prepared prepared = prepared(sample, Client.PATIENCE);
    if (sample.values().stream().anyMatch(Objects::isNull)) {
      return;
    }
    BoundStatement bound = bind(prepared, sample);
    if (!prepared.writes()) {
      client.execute(inSmallPages(bound).setTimeout(Client.PATIENCE));
    }
  }

  @Override
  public void load(List<Bound> batch) throws StoreException {
    List<Prepared> prepared = prepared(batch, Client.PATIENCE);
    List<BoundStatement> writes = bind(prepared, batch);
    try {
      if (prepared.stream().anyMatch(Prepared::dependsOnArrival)) {
        for (List<BoundStatement> wave : waves(prepared, writes)) {
          loading.write(wave);
        }
      } else {
        // The later of two writes to a cell wins by its timestamp, whichever arrives first.
        writes.replaceAll(write -> write.setQueryTimestamp(client.nextTimestamp()));
        loading.write(writes);
      }
    } catch (StoreException e) {
      throw Errors.unknown(e);
    }
  }

  /** Groups that are sent one after the other. None has two statements for one partition. */
  private static List<List<BoundStatement>> waves(
      List<Prepared> prepared, List<BoundStatement> writes) {
    boolean keyed =
        prepared.stream().allMatch(each -> each.verb() == Verb.WRITE)
            && writes.stream().allMatch(write -> write.getRoutingKey() != null);
    if (!keyed) {
      return writes.stream().map(List::of).toList();
    }
    List<List<BoundStatement>> waves = new ArrayList<>();
    Map<ByteBuffer, Integer> seen = new HashMap<>();
    for (BoundStatement write : writes) {
      int wave = seen.merge(requireNonNull(write.getRoutingKey()), 1, Integer::sum) - 1;
      if (wave == waves.size()) {
        waves.add(new ArrayList<>());
      }
      waves.get(wave).add(write);
    }
    return waves;
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    Prepared prepared = prepared(bound, client.timeout());
    return answer(prepared, client.send(bind(prepared, bound)));
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    Prepared prepared = prepared(bound, client.timeout());
    // An audit may read a whole table, and each page has the time-out to itself.
    BoundStatement read = inSmallPages(bind(prepared, bound));
    return answer(prepared, client.send(read.setConsistencyLevel(ConsistencyLevel.ALL)));
  }

  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    List<Prepared> prepared = prepared(batch, client.timeout());
    List<BoundStatement> bound = bind(prepared, batch);
    return atomic ? inBatch(prepared, bound) : atOnce(prepared, bound);
  }

  /** Cassandra answers a batch as a whole, so each statement gets that answer. */
  private List<Rows> inBatch(List<Prepared> prepared, List<BoundStatement> bound)
      throws StoreException {
    if (prepared.stream().anyMatch(each -> each.verb() != Verb.WRITE)) {
      throw Errors.refused(
          "a transaction is a batch in Cassandra, and takes only INSERT, UPDATE and DELETE; send a"
              + " SELECT before or after it, or write a condition with IF");
    }
    boolean counts = prepared.stream().anyMatch(Prepared::counts);
    if (counts && !prepared.stream().allMatch(Prepared::counts)) {
      throw Errors.refused(
          "Cassandra cannot write counters and other tables in one batch; send these statements"
              + " without a transaction");
    }
    BatchStatement batch =
        BatchStatement.builder(counts ? BatchType.COUNTER : BatchType.LOGGED)
            .addStatements(List.<BatchableStatement<?>>copyOf(bound))
            .setIdempotence(false)
            .build();
    CompletionStage<AsyncResultSet> sent = client.send(batch);
    List<Row> rows = rows(sent, counts || prepared.stream().anyMatch(Prepared::conditional));
    return prepared.stream().map(each -> each.answer(rows)).toList();
  }

  /** They have failed only if none of them may have written. */
  private List<Rows> atOnce(List<Prepared> prepared, List<BoundStatement> bound)
      throws StoreException {
    List<CompletionStage<AsyncResultSet>> sent = new ArrayList<>(bound.size());
    StoreException error = null;
    try {
      for (BoundStatement each : bound) {
        sent.add(client.send(each));
      }
    } catch (StoreException e) {
      error = e;
    }
    List<Rows> answers = new ArrayList<>(sent.size());
    boolean wrote = false;
    for (int at = 0; at < sent.size(); at++) {
      try {
        answers.add(answer(prepared.get(at), sent.get(at)));
        wrote |= prepared.get(at).writes();
      } catch (StoreException e) {
        error = error != null && error.mayHaveTakenEffect() ? error : e;
      }
    }
    if (error != null) {
      throw wrote ? Errors.unknown(error) : error;
    }
    return answers;
  }

  private Rows answer(Prepared prepared, CompletionStage<AsyncResultSet> sent)
      throws StoreException {
    boolean inSteps = prepared.conditional() || prepared.translation().outline().unlogged();
    return prepared.answer(rows(sent, inSteps));
  }

  /**
   * Waits for all rows.
   *
   * @param inSteps whether Cassandra may miss replicas after it has begun: when it commits what
   *     Paxos has accepted, or at a later partition of a write that has no batch log
   */
  private List<Row> rows(CompletionStage<AsyncResultSet> sent, boolean inSteps)
      throws StoreException {
    try {
      return client.rows(sent);
    } catch (StoreException e) {
      throw inSteps && Errors.missedReplicas(e) ? Errors.unknown(e) : e;
    }
  }

  private List<BoundStatement> bind(List<Prepared> prepared, List<Bound> batch)
      throws StoreException {
    List<BoundStatement> bound = new ArrayList<>(batch.size());
    for (int at = 0; at < batch.size(); at++) {
      bound.add(bind(prepared.get(at), batch.get(at)));
    }
    return bound;
  }

  /** The session's own level is that of writes. */
  private BoundStatement bind(Prepared prepared, Bound bound) throws StoreException {
    BoundStatement statement = prepared.bind(bound.values());
    if (prepared.writes()) {
      return statement;
    }
    BoundStatement read = statement.setConsistencyLevel(client.levels().read());
    return prepared.translation().outline().aggregates() ? inSmallPages(read) : read;
  }

  private BoundStatement inSmallPages(BoundStatement read) {
    int asked = client.config().getInt(DefaultDriverOption.REQUEST_PAGE_SIZE);
    return read.setPageSize(Math.min(SMALL_PAGE, asked));
  }

  private List<Prepared> prepared(List<Bound> batch, Duration timeout) throws StoreException {
    List<Prepared> prepared = new ArrayList<>(batch.size());
    for (Bound bound : batch) {
      prepared.add(prepared(bound, timeout));
    }
    return prepared;
  }

  private Prepared prepared(Bound bound, Duration timeout) throws StoreException {
    Prepared known = cache.get(bound.statement());
    if (known != null) {
      return known;
    }
    Translation translation = translation(bound.statement());
    try {
      PreparedStatement statement =
          client.prepare(
              SimpleStatement.newInstance(translation.cql()).setIdempotent(false), timeout);
      Prepared prepared =
          new Prepared(translation, statement, counts(translation.outline(), timeout));
      cache.put(bound.statement(), prepared);
      return prepared;
    } catch (StoreException e) {
      // Whatever became of the preparation, the statement itself was not sent.
      throw StoreException.failed(e.errorClass(), e.getMessage(), e.getCause());
    }
  }

  private boolean counts(Outline outline, Duration timeout) throws StoreException {
    if (outline.verb() != Verb.WRITE) {
      return false;
    }
    Outline.Name table = outline.names().get(0);
    Token named = table.keyspace();
    String keyspace = named != null ? named.meaning() : requireNonNull(schema.statementsKeyspace());
    return client
        .execute(
            Client.chore(Cql.text("table-flags"), keyspace, table.object().meaning())
                .setTimeout(timeout))
        .stream()
        .anyMatch(row -> requireNonNull(row.getSet(0, String.class)).contains("counter"));
  }

  private Translation translation(Statement statement) throws StoreException {
    return Translation.of(statement, schema.statementsKeyspace(), scope);
  }

  /** Called when the tables are gone. */
  void forget() {
    cache.clear();
  }
}
