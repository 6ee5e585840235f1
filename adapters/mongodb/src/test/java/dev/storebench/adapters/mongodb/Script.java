package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Runs commands that a test gives as text. */
record Script(Store store) implements AutoCloseable {
  static Script open(
      StoreSettings settings, String url, String namespace, Scope scope, Duration timeout)
      throws StoreException {
    Layout layout = new Layout(List.of("a"), Set.of(Operation.READ), false, scope);
    return new Script(
        new MongoAdapter().open(new Target(settings, url, namespace, layout, 4, timeout)));
  }

  static Bound bound(String text, Object... values) {
    return new Bound(new MongoLanguage().read(text).get(0), Arrays.asList(values));
  }

  void setUp(String text) throws StoreException {
    store.create();
    for (Statement statement : new MongoLanguage().read(text)) {
      store.statements().setUp(statement);
    }
  }

  void check(String text, Object... values) throws StoreException {
    store.statements().check(bound(text, values));
  }

  Rows run(String text, Object... values) throws StoreException {
    return store.statements().run(bound(text, values));
  }

  /** The rows as text, such as {@code [[1, a], [2, b]]}. */
  String show(String text, Object... values) throws StoreException {
    return run(text, values).values().toString();
  }

  @Override
  public void close() {
    store.close();
  }
}
