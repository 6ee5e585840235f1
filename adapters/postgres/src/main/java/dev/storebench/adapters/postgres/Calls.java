package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.sql.Cells;
import dev.storebench.adapters.sql.Dialect;
import dev.storebench.adapters.sql.Parsed;
import dev.storebench.adapters.sql.Refusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sends the user's statements over a connection. Each is parsed and typed once. */
final class Calls {
  private static final Cells CELLS = new PostgresCells();
  private static final BitSet NO_BLANKS = new BitSet();

  /** The SQLSTATEs with which a function or a domain refuses a null. */
  private static final Set<String> NULL_REFUSED = Set.of("22004", "22023", "23502", "23514");

  /** A null or an empty list tells no type, so what was found with one holds for no other value. */
  private record Shape(Statement statement, BitSet blanks) {}

  private final Map<Statement, Parsed> parsed = new ConcurrentHashMap<>();
  private final Map<Shape, Signature> signatures = new ConcurrentHashMap<>();
  private final List<Refusal> refusals;

  Calls(Scope scope) {
    refusals = scope == Scope.OWN ? Limits.OWN_SCHEMA : List.of();
  }

  /** Refuses a statement that plainly leaves the scope. */
  Parsed parse(Statement statement) throws StoreException {
    Parsed known = parsed.get(statement);
    if (known == null) {
      known = Dialect.POSTGRES.parse(statement);
      Optional<String> refusal = Refusal.first(refusals, known);
      if (refusal.isPresent()) {
        throw StoreException.failed("refused", refusal.get(), null);
      }
      parsed.put(statement, known);
    }
    return known;
  }

  /** Sends the statements without waiting for each answer, and fetches all their rows. */
  List<Rows> send(Connection connection, Endpoint endpoint, List<Bound> batch)
      throws SQLException, StoreException {
    String sql = parse(batch.get(0).statement()).jdbc();
    if (batch.size() > 1) {
      StringJoiner all = new StringJoiner(";");
      for (Bound bound : batch) {
        all.add(parse(bound.statement()).jdbc());
      }
      sql = all.toString();
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(connection, statement, batch);
      List<Rows> answers = new ArrayList<>(batch.size());
      boolean rows = statement.execute();
      Errors.requireReplicated(endpoint, statement.getWarnings());
      for (int i = 0; i < batch.size(); i++) {
        answers.add(rows ? CELLS.fetch(statement.getResultSet()) : Rows.NONE);
        rows = statement.getMoreResults();
      }
      return answers;
    }
  }

  /**
   * Learns the statements' types, by attempts whose errors would end a transaction sent as text.
   */
  void learnTypes(Connection connection, List<Bound> batch) throws SQLException, StoreException {
    for (Bound bound : batch) {
      if (!bound.values().isEmpty()) {
        signature(connection, bound);
      }
    }
  }

  /** Throws what the server has against a statement, unless a null may be the cause. */
  Bound judge(Connection connection, Bound sample) throws SQLException, StoreException {
    try {
      plan(connection, sample);
    } catch (SQLException e) {
      boolean excused =
          sample.values().stream().anyMatch(Objects::isNull)
              && (Signature.isUnclear(e)
                  || NULL_REFUSED.contains(Objects.toString(e.getSQLState(), "")));
      if (!excused) {
        throw e;
      }
    }
    return sample;
  }

  /** Has the server parse a statement, and plan it for these values where it has plans. */
  private void plan(Connection connection, Bound sample) throws SQLException, StoreException {
    signature(connection, sample);
    Parsed own = parse(sample.statement());
    if (own.outline().matches("(\\( )*(SELECT|WITH|VALUES|TABLE|INSERT|UPDATE|DELETE|MERGE) .*")) {
      try (PreparedStatement explain = connection.prepareStatement("EXPLAIN " + own.jdbc())) {
        bind(connection, explain, List.of(sample));
        explain.execute();
      }
    }
  }

  private void bind(Connection connection, PreparedStatement statement, List<Bound> batch)
      throws SQLException, StoreException {
    int index = 0;
    for (Bound bound : batch) {
      List<@Nullable Object> values = parse(bound.statement()).arguments(bound);
      List<String> types = values.isEmpty() ? List.of() : signature(connection, bound).types();
      for (int i = 0; i < values.size(); i++) {
        Arguments.bind(statement, ++index, values.get(i), types.get(i));
      }
    }
  }

  private Signature signature(Connection connection, Bound bound)
      throws SQLException, StoreException {
    Signature full = signatures.get(new Shape(bound.statement(), NO_BLANKS));
    if (full != null) {
      return full;
    }
    BitSet blanks = new BitSet();
    for (int i = 0; i < bound.values().size(); i++) {
      Object value = bound.values().get(i);
      blanks.set(i, value == null || (value instanceof List<?> list && list.isEmpty()));
    }
    Shape shape = new Shape(bound.statement(), blanks);
    Signature signature = signatures.get(shape);
    if (signature == null) {
      Parsed own = parse(bound.statement());
      signature = Signature.ask(connection, own.jdbc(), own.arguments(bound));
      signatures.put(shape, signature);
    }
    return signature;
  }
}
