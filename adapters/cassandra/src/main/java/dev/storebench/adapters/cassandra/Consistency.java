package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import dev.storebench.adapters.api.SettingException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The consistency levels at which Cassandra both reads and writes. */
enum Consistency {
  ONE,
  LOCAL_ONE,
  TWO,
  THREE,
  LOCAL_QUORUM,
  QUORUM,
  EACH_QUORUM,
  ALL;

  /**
   * Reads a level in any case.
   *
   * @param key the store's key that holds the text
   */
  static Consistency named(String text, String key) {
    String name = text.toUpperCase(Locale.ROOT).replace('-', '_');
    return Stream.of(values())
        .filter(level -> level.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new SettingException(
                    key, "the consistency must be one of " + Arrays.toString(values())));
  }

  /** The level at which a read meets every write that was acknowledged at this one. */
  ConsistencyLevel strongestRead() {
    return switch (this) {
      case ONE, LOCAL_ONE, TWO, THREE -> ConsistencyLevel.ALL;
      case LOCAL_QUORUM, QUORUM, EACH_QUORUM -> DefaultConsistencyLevel.valueOf(name());
      case ALL -> ConsistencyLevel.ONE;
    };
  }

  /**
   * The replicas that hold a write when it is acknowledged; null if that depends on factors that
   * the keyspace does not state.
   *
   * @param replication the keyspace's option of that name
   */
  @Nullable Integer copies(Map<String, String> replication, String localDatacenter) {
    Map<String, Integer> factors = new HashMap<>();
    replication.forEach(
        (place, factor) -> {
          if (factor.matches("[1-9]\\d{0,5}")) {
            factors.put(
                place.equals("replication_factor") ? localDatacenter : place,
                Integer.valueOf(factor));
          }
        });
    Integer local = factors.get(localDatacenter);
    int all = factors.values().stream().mapToInt(factor -> factor).sum();
    return switch (this) {
      case ONE, LOCAL_ONE -> 1;
      case TWO -> 2;
      case THREE -> 3;
      case LOCAL_QUORUM -> local == null ? null : Integer.valueOf(quorum(local));
      case QUORUM -> stated(all, quorum(all));
      case EACH_QUORUM ->
          stated(all, factors.values().stream().mapToInt(Consistency::quorum).sum());
      case ALL -> stated(all, all);
    };
  }

  private static @Nullable Integer stated(int replicas, int copies) {
    return replicas == 0 ? null : copies;
  }

  private static int quorum(int replicas) {
    return replicas / 2 + 1;
  }
}
