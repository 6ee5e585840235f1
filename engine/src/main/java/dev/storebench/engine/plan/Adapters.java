package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.config.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The kinds of store that a suite can name. */
public final class Adapters {
  private final List<Adapter> all;

  public Adapters(Collection<? extends Adapter> adapters) {
    all =
        adapters.stream()
            .map(Adapter.class::cast)
            .sorted(Comparator.comparing(Adapter::type))
            .toList();
  }

  /** Those on the class path. */
  public static Adapters installed() {
    return new Adapters(
        ServiceLoader.load(Adapter.class).stream().map(ServiceLoader.Provider::get).toList());
  }

  /** In the order of their types. */
  public List<Adapter> all() {
    return all;
  }

  /** The adapter of a type, in any letter case. */
  public Optional<Adapter> ofType(String type) {
    return all.stream().filter(a -> Names.normal(a.type()).equals(Names.normal(type))).findFirst();
  }

  public Optional<Adapter> forUrl(String url) {
    return all.stream().filter(adapter -> adapter.accepts(url)).findFirst();
  }

  List<String> types() {
    return all.stream().map(Adapter::type).toList();
  }
}
