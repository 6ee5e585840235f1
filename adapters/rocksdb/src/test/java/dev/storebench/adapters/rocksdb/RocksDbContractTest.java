package dev.storebench.adapters.rocksdb;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;

class RocksDbContractTest extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new RocksDbAdapter();
  }
}
