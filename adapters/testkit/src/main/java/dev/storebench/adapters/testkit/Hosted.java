package dev.storebench.adapters.testkit;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A store that a test hosts: a data folder, or the nodes of the adapter's recipe. */
final class Hosted implements AutoCloseable {
  private final Adapter adapter;
  private final StoreSettings settings;
  private final Path folder;
  private final @Nullable Nodes nodes;
  private int namespaces;

  Hosted(Adapter adapter, StoreSettings settings, Path folder)
      throws IOException, InterruptedException {
    adapter.check(settings);
    this.adapter = adapter;
    this.settings = settings;
    this.folder = folder;
    Optional<Recipe> recipe = adapter.recipe();
    nodes = recipe.isPresent() ? Nodes.start(recipe.get(), settings, folder) : null;
  }

  Adapter adapter() {
    return adapter;
  }

  String newNamespace() {
    return "storebench_" + ++namespaces;
  }

  /** Opens the store, with a time-out that a busy machine keeps. */
  Store open(String namespace, Layout layout) throws StoreException {
    return open(namespace, layout, Duration.ofSeconds(30));
  }

  Store open(String namespace, Layout layout, Duration timeout) throws StoreException {
    String location = nodes == null ? folder.toString() : nodes.deployment().url();
    return adapter.open(new Target(settings, location, namespace, layout, 4, timeout));
  }

  /** Empty for an embedded store. */
  Optional<Nodes> nodes() {
    return Optional.ofNullable(nodes);
  }

  @Override
  public void close() {
    if (nodes != null) {
      nodes.close();
    }
  }
}
