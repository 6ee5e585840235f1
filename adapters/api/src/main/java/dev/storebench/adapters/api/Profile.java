package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a store is and what it promises. It goes into the report, so it holds no secret.
 *
 * @param server name and version, such as "Redis 7.0.15"
 * @param driver name and version, such as "Jedis 8.0.2"
 * @param durability as the store itself reports it, or null when it will not say
 * @param copies the nodes that hold a write when it is acknowledged, or null if it will not say
 * @param promise one plain sentence on what an acknowledged write has survived
 * @param settings the store's and the driver's own settings that bear on the figures
 */
public record Profile(
    String server,
    String driver,
    @Nullable Durability durability,
    @Nullable Integer copies,
    String promise,
    List<Setting> settings)
    implements Serializable {

  /** One setting under the store's own name for it. The value is null when it cannot be read. */
  public record Setting(String name, @Nullable String value) implements Serializable {}
}
