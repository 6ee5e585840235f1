package dev.storebench.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A block whose keys have been checked against those that it may hold. */
public final class Section {
  private final Value block;
  private final Map<String, Value> byKey;

  Section(Value block, Map<String, Value> byKey) {
    this.block = block;
    this.byKey = byKey;
  }

  public Optional<Value> get(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  /** The value of a key that must be there. The example shows what to write when it is not. */
  public Value require(String key, String example) {
    return get(key)
        .orElseThrow(
            () -> block.error("\"" + key + "\" is missing. Add, say, " + key + ": " + example));
  }

  /** This block with a value from elsewhere under a key. Its errors still name its own place. */
  public Section with(String key, Value value) {
    return overriddenBy(new Section(block, Map.of(key, value)));
  }

  /** This block without some keys. */
  public Section without(String... keys) {
    Map<String, Value> kept = new LinkedHashMap<>(byKey);
    List.of(keys).forEach(kept::remove);
    return new Section(block, kept);
  }

  /** This block with another's values winning, as flags win over a file. */
  public Section overriddenBy(Section other) {
    Map<String, Value> merged = new LinkedHashMap<>(byKey);
    merged.putAll(other.byKey);
    return new Section(block, merged);
  }
}
