package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The adapter, with nodes that have hasty.options from their first launch. */
class Hasty implements Adapter, Recipe {
  /** Two small nodes that each hold every record. */
  static final StoreSettings PAIR =
      StoreSettings.of("cassandra")
          .withMemory(768L << 20)
          .withReplication(new Replication("ring", 2, 2, null, null, Duration.ofSeconds(12)));

  private final Adapter adapter = new CassandraAdapter();
  private final Recipe recipe = new CassandraRecipe();

  @Override
  public String type() {
    return adapter.type();
  }

  @Override
  public String description() {
    return adapter.description();
  }

  @Override
  public Kind kind() {
    return adapter.kind();
  }

  @Override
  public void check(StoreSettings settings) {
    adapter.check(settings);
  }

  @Override
  public Optional<String> whyNot(Drill drill, StoreSettings settings) {
    return adapter.whyNot(drill, settings);
  }

  @Override
  public Store open(Target target) throws StoreException {
    return adapter.open(target);
  }

  @Override
  public Optional<Recipe> recipe() {
    return Optional.of(this);
  }

  @Override
  public List<Software> software() {
    return recipe.software();
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    return hastened(recipe.prepare(settings, site));
  }

  @Override
  public Restored restore(StoreSettings settings, Site site, Path backup, @Nullable Instant until)
      throws IOException {
    Restored restored = recipe.restore(settings, site, backup, until);
    return new Restored(hastened(restored.deployment()), restored.settings());
  }

  private static Deployment hastened(Deployment deployment) throws IOException {
    for (Node node :
        Stream.concat(deployment.nodes().stream(), deployment.spares().stream()).toList()) {
      Files.writeString(
          node.folder().resolve(Member.JVM_OPTIONS),
          Resources.text("hasty.options"),
          StandardOpenOption.APPEND);
    }
    return deployment;
  }
}
