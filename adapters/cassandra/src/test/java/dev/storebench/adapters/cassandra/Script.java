package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends CQL that is written in a test to a store. */
record Script(Store store) {
  static Statement statement(String cql) {
    return new CqlLanguage().read(cql).get(0);
  }

  static Bound bound(String cql, @Nullable Object... values) {
    return new Bound(statement(cql), Arrays.asList(values));
  }

  Script setUp(String text) throws StoreException {
    for (Statement statement : new CqlLanguage().read(text)) {
      store.statements().setUp(statement);
    }
    return this;
  }

  Rows run(String cql, @Nullable Object... values) throws StoreException {
    return store.statements().run(bound(cql, values));
  }

  /** The first column of each row. */
  List<@Nullable Object> column(String cql, @Nullable Object... values) throws StoreException {
    return run(cql, values).values().stream().<@Nullable Object>map(row -> row.get(0)).toList();
  }
}
