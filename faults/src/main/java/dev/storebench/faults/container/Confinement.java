package dev.storebench.faults.container;

import com.github.dockerjava.api.model.HostConfig;
import dev.storebench.adapters.api.Recipe;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.testcontainers.utility.DockerImageName;

/**
 * What a store's containers run, and what each may use.
 *
 * @param cpus null for no limit
 */
public record Confinement(Recipe.Image image, @Nullable Double cpus, long memoryBytes) {
  /** Heaps and caches follow from the memory divided by this, or the limit would kill the node. */
  public static final int HEADROOM = 2;

  /** Whether Testcontainers takes this as the name of an image. */
  public static boolean isImageName(String text) {
    try {
      DockerImageName.parse(text).assertValid();
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** Such as "2.0 GiB of memory and 0.5 cores". */
  public String summary() {
    String cores =
        cpus == null
            ? "all the engine's cores"
            : BigDecimal.valueOf(cpus).stripTrailingZeros().toPlainString()
                + (cpus == 1 ? " core" : " cores");
    return Engine.size(memoryBytes) + " of memory and " + cores;
  }

  void limit(HostConfig config) {
    // A node that swapped would measure the disk.
    config.withMemory(memoryBytes).withMemorySwap(memoryBytes);
    if (cpus != null) {
      config.withNanoCPUs(Math.round(cpus * 1e9));
    }
  }
}
