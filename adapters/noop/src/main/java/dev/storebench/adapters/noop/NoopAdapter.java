package dev.storebench.adapters.noop;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import java.util.Optional;

/** The store of type {@code noop}. */
public final class NoopAdapter implements Adapter {
  @Override
  public String type() {
    return "noop";
  }

  @Override
  public String description() {
    return "Answers at once and keeps nothing: the harness's own floor";
  }

  @Override
  public Kind kind() {
    return Kind.STATELESS;
  }

  @Override
  public void check(StoreSettings settings) {
    if (!settings.server().isEmpty()) {
      throw new SettingException("server", "noop has no settings; remove this key");
    }
    if (!settings.client().isEmpty()) {
      throw new SettingException("client", "noop has no settings; remove this key");
    }
  }

  @Override
  public Support support(Operation operation) {
    return new Support.Native();
  }

  @Override
  public Support expiry() {
    return new Support.Native();
  }

  @Override
  public Optional<YcsbBinding> ycsb() {
    return Optional.of(new NoopBinding());
  }

  @Override
  public Store open(Target target) {
    return new NoopStore();
  }
}
