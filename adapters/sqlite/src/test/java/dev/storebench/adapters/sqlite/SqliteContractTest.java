package dev.storebench.adapters.sqlite;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;

class SqliteContractTest extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new SqliteAdapter();
  }
}
