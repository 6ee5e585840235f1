package com.example;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;

class MvStoreContractTest extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new MvStoreAdapter();
  }
}
