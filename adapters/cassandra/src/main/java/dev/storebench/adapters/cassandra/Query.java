package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.storebench.adapters.api.StoreException;
import org.jspecify.annotations.Nullable;

/** A statement that is prepared once its table exists: by {@link #prepare}, or on first use. */
final class Query {
  private final Client client;
  private final SimpleStatement text;
  private volatile @Nullable PreparedStatement prepared;

  /** A statement that the driver may send again, since repeating it changes nothing. */
  static Query idempotent(Client client, String cql) {
    return new Query(client, SimpleStatement.newInstance(cql).setIdempotent(true));
  }

  /** A statement that the driver never sends again once it may have taken effect. */
  static Query once(Client client, String cql) {
    return new Query(client, SimpleStatement.newInstance(cql).setIdempotent(false));
  }

  private Query(Client client, SimpleStatement text) {
    this.client = client;
    this.text = text;
  }

  /** Prepares it ahead of the measurement. */
  void prepare() throws StoreException {
    prepared = client.prepare(text, Client.PATIENCE);
  }

  /** The values must not change afterwards: the driver may encode them after a time-out. */
  BoundStatement bind(Object... values) throws StoreException {
    PreparedStatement statement = prepared;
    if (statement == null) {
      statement = client.prepare(text, client.timeout());
      prepared = statement;
    }
    return Client.binding(statement, values).build();
  }
}
