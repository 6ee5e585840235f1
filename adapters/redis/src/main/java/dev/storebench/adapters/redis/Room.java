package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.util.Locale;
import java.util.Map;

/**
 * Whether a load fits in a server's memory. The sizes are those of a 64-bit Redis with jemalloc and
 * the default encodings; RedisRoomIT holds them against a real server.
 */
final class Room {
  /** How far the estimate may be from the truth, either way. */
  static final double ERROR = 0.3;

  private static final int KEY_BYTES = "user".length() + 19;
  private static final int KEY_OVERHEAD = 64;
  private static final int EXPIRY_OVERHEAD = 36;
  private static final int TABLE_OVERHEAD = 64;
  private static final int FIELD_OVERHEAD = 32;
  private static final int MEMBER_OVERHEAD = 80;
  private static final int STRING_OVERHEAD = 4;
  private static final int LISTPACK_VALUE_BYTES = 64;
  private static final int LISTPACK_FIELDS = 512;

  private final Target target;
  private final Endpoint endpoint;

  Room(Target target, Endpoint endpoint) {
    this.target = target;
    this.endpoint = endpoint;
  }

  /**
   * Doubt goes to the load, unless a wrong guess would evict keys.
   *
   * @param memory the server's INFO memory; empty if it will not tell
   * @param shards the servers that share the data evenly
   */
  void check(Map<String, String> memory, long count, long bytes, int shards) throws StoreException {
    long maxmemory = number(memory, "maxmemory");
    long machine = number(memory, "total_system_memory");
    boolean capped = maxmemory > 0 && (machine == 0 || maxmemory <= machine);
    long limit = capped ? maxmemory : machine;
    if (limit == 0 || count == 0) {
      return;
    }
    long used = number(memory, "used_memory") - number(memory, "mem_not_counted_for_evict");
    long free = Math.max(0, limit - used);
    String policy = memory.getOrDefault("maxmemory_policy", "noeviction");
    boolean evicts = capped && !policy.equals("noeviction");
    double estimate = estimate(count, bytes) / shards;
    double needed = estimate * (1 + ERROR);
    if ((evicts ? needed : estimate * (1 - ERROR)) <= free) {
      return;
    }
    String knob = target.settings().url() == null ? "the store's \"memory\"" : "its maxmemory";
    throw StoreException.failed(
        "out-of-memory",
        "the data needs about %s in %s, and the server at %s has %s free %s%s. Load less, or %s."
            .formatted(
                megabytes(estimate),
                shards == 1 ? "Redis" : "each of Redis's " + shards + " shards",
                endpoint,
                megabytes((double) free),
                capped ? "under maxmemory" : "of its machine's memory",
                evicts ? "; with " + policy + " it could evict keys, other people's too" : "",
                capped
                    ? "raise "
                        + knob
                        + " to "
                        + megabytes(used + needed)
                        + (target.settings().gateway() == null
                            ? ""
                            : ", and twice that for a container")
                    : "use a machine with more memory"),
        null);
  }

  /** The bytes that a load adds to used_memory. A mix loads as many items as records. */
  double estimate(long count, long bytes) {
    Layout layout = target.layout();
    double each = (double) bytes / count;
    double record = record(each);
    double item = member(Series.HEAD_BYTES + each);
    if (!layout.has(Operation.Family.SERIES)) {
      return count * record;
    }
    if (!layout.has(Operation.Family.RECORDS)) {
      return count * item;
    }
    return count * (record + item) / 2;
  }

  private double record(double bytes) {
    Layout layout = target.layout();
    int fields = layout.fields().size();
    double name = layout.fields().stream().mapToInt(String::length).average().orElseThrow();
    double value = bytes / fields;
    double hash =
        value <= LISTPACK_VALUE_BYTES && fields <= LISTPACK_FIELDS
            ? string(fields * (name + value + STRING_OVERHEAD))
            : TABLE_OVERHEAD + fields * (FIELD_OVERHEAD + string(name) + string(value));
    int sets = !layout.operations().contains(Operation.SCAN) ? 0 : layout.expires() ? 2 : 1;
    return KEY_OVERHEAD
        + string(target.namespace().length() + 1.0 + KEY_BYTES)
        + hash
        + (layout.expires() ? EXPIRY_OVERHEAD : 0)
        + sets * member(KEY_BYTES);
  }

  private static double member(double bytes) {
    return MEMBER_OVERHEAD + string(bytes);
  }

  /** The allocator rounds up to one of four sizes between each two powers of two. */
  private static double string(double bytes) {
    double size = bytes + STRING_OVERHEAD;
    double step = Math.max(8, Long.highestOneBit((long) size - 1) / 4);
    return Math.ceil(size / step) * step;
  }

  private static long number(Map<String, String> memory, String name) {
    return Long.parseLong(memory.getOrDefault(name, "0"));
  }

  private static String megabytes(double bytes) {
    return String.format(Locale.ROOT, "%.0f MB", Math.ceil(bytes / (1 << 20)));
  }
}
