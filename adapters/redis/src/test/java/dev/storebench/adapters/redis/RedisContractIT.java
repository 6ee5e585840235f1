package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.testkit.AdapterContract;

class RedisContractIT extends AdapterContract {
  @Override
  protected Adapter adapter() {
    return new RedisAdapter();
  }
}
