package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;

class PostgresContractIT extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new PostgresAdapter();
  }
}
