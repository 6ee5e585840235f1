package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The kinds of store that a suite can name. */
public final class Adapters {
  private final List<Adapter> all;

  /** Of several with one type the first stands, so a user's own replaces a built-in one. */
  public Adapters(Collection<? extends Adapter> adapters) {
    Map<String, Adapter> byType = new TreeMap<>();
    adapters.forEach(adapter -> byType.putIfAbsent(adapter.type(), adapter));
    all = List.copyOf(byType.values());
  }

  /** Those on the class path. */
  public static Adapters installed() {
    try {
      return new Adapters(
          ServiceLoader.load(Adapter.class).stream().map(ServiceLoader.Provider::get).toList());
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new InputException(
          "an adapter cannot be loaded: %s%s. Add its driver's jars too, and build it for this Java and this storebench."
              .formatted(e.getMessage(), e.getCause() == null ? "" : " (" + e.getCause() + ")"));
    }
  }

  /** In the order of their types. */
  public List<Adapter> all() {
    return all;
  }

  /** The adapter of a type, in any letter case. */
  public Optional<Adapter> ofType(String type) {
    return all.stream().filter(a -> Names.normal(a.type()).equals(Names.normal(type))).findFirst();
  }

  Optional<Adapter> forUrl(String url) {
    return all.stream().filter(adapter -> adapter.accepts(url)).findFirst();
  }

  List<String> types() {
    return all.stream().map(Adapter::type).toList();
  }
}
