package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;

/** The store of type {@code sqlite}. */
public final class SqliteAdapter implements Adapter {
  @Override
  public String type() {
    return "sqlite";
  }

  @Override
  public String description() {
    return "SQLite in WAL mode, embedded through sqlite-jdbc";
  }

  @Override
  public Kind kind() {
    return Kind.EMBEDDED;
  }

  @Override
  public void check(StoreSettings settings) {
    Pragma.parse(settings.server());
    if (!settings.client().isEmpty()) {
      throw new SettingException("client", "SQLite has no client; write pragmas under server");
    }
  }

  @Override
  public Store open(Target target) throws StoreException {
    return new SqliteStore(target);
  }
}
