package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.testkit.AdapterContract;

class MongoContractIT extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new MongoAdapter();
  }

  @Override
  protected Durability nearest(Durability asked) {
    return asked == Durability.NONE ? Durability.ASYNC : asked;
  }
}
