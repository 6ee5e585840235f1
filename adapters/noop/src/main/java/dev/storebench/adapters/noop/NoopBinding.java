package dev.storebench.adapters.noop;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** For trying a YCSB command line without a store. */
final class NoopBinding implements YcsbBinding {
  @Override
  public List<String> names() {
    return List.of("noop");
  }

  @Override
  public Set<String> properties() {
    return Set.of();
  }

  @Override
  public Access read(Map<String, String> properties) {
    return new Access(StoreSettings.of("noop"), "", List.of());
  }

  @Override
  public Store open(Target target, String table, Map<String, String> properties) {
    return new NoopStore();
  }
}
