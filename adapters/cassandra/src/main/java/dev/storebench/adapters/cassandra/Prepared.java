package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.ColumnDefinition;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A user's statement that the server has prepared.
 *
 * @param counts whether it writes to a table of counters
 */
record Prepared(Translation translation, PreparedStatement statement, boolean counts) {
  /** Cassandra's name for the marker of USING TIMESTAMP, which is in microseconds. */
  private static final String WRITE_TIME = "[timestamp]";

  Outline.Verb verb() {
    return translation.outline().verb();
  }

  boolean writes() {
    return verb() != Outline.Verb.SELECT;
  }

  boolean conditional() {
    return translation.outline().conditional();
  }

  /** Whether its effect depends on when it arrives, and not on its timestamp alone. */
  boolean dependsOnArrival() {
    boolean lists = translation.cql().contains("[");
    for (ColumnDefinition marker : statement.getVariableDefinitions()) {
      lists |= marker.getType() instanceof ListType list && !list.isFrozen();
    }
    return lists || conditional();
  }

  BoundStatement bind(List<@Nullable Object> values) throws StoreException {
    BoundStatementBuilder bound = Client.binding(statement);
    for (int at = 0; at < translation.markers().size(); at++) {
      Translation.Marker marker = translation.markers().get(at);
      ColumnDefinition column = statement.getVariableDefinitions().get(at);
      Object value = marker.term().of(values);
      if (value instanceof Instant time && column.getName().asInternal().equals(WRITE_TIME)) {
        value = TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, time));
      }
      try {
        TypeCodec<Object> codec = bound.codecRegistry().codecFor(column.getType());
        bound = bound.set(at, Coercion.to(column.getType(), value), codec);
      } catch (IllegalArgumentException | ClassCastException e) {
        throw StoreException.failed("refused", marker.written() + ": " + e.getMessage(), e);
      }
    }
    return bound.build();
  }

  Rows answer(List<Row> rows) {
    return Answers.of(rows, statement.getResultSetDefinitions());
  }
}
