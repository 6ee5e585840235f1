package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.AdapterContract;

class CassandraContractIT extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new CassandraAdapter();
  }

  @Override
  protected StoreSettings settings(Durability durability) {
    return super.settings(durability).withServer(SecuredNode.PATIENT);
  }
}
