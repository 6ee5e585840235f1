package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.testkit.Nodes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** For the restores that the contract has no order for. */
final class RestoredNodes {
  private RestoredNodes() {}

  /** Starts a server on a backup. The moment may be null. */
  static Nodes start(StoreSettings original, Path backup, Instant until, Path folder)
      throws IOException, InterruptedException {
    Recipe restoring =
        new Recipe() {
          @Override
          public List<Software> software() {
            return new PostgresRecipe().software();
          }

          @Override
          public Deployment prepare(StoreSettings settings, Site site) throws IOException {
            return new PostgresRecipe().restore(settings, site, backup, until).deployment();
          }
        };
    return Nodes.start(restoring, original, folder);
  }
}
