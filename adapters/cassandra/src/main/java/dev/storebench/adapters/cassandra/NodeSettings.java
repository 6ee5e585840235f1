package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a suite asks of a node that storebench starts.
 *
 * @param phi the failure detector's threshold
 * @param passed the suite's {@code server} key: one line of YAML for each value
 */
record NodeSettings(
    Durability durability, long heapMebibytes, double phi, Map<String, String> passed) {
  private static final long LEAST_MEMORY_BYTES = 512L << 20;

  /** These would move the node or its files, or shut storebench out. */
  private static final Pattern RESERVED =
      Pattern.compile(
          ".*_(address|interface|port|port_ssl|directory|directories|path|logging_options)"
              + "|seed_provider|start_native_transport|authenticator"
              + "|(client|server)_encryption_options|startup_checks"
              + "|num_tokens|initial_token|auto_bootstrap|partitioner");

  /** YAML also ends a line at U+0085, U+2028 and U+2029. */
  private static final Pattern ONE_LINE = Pattern.compile("[^\\p{Cc}\\p{Zl}\\p{Zp}]+");

  /**
   * What sets a node apart from its peers.
   *
   * @param streams whether it fetches its ranges before it joins
   */
  record Place(
      String address, int storagePort, int clientPort, long token, String seeds, boolean streams) {}

  static NodeSettings of(StoreSettings settings) {
    if (settings.memoryBytes() < LEAST_MEMORY_BYTES) {
      throw new SettingException("memory", "Cassandra needs more memory; write 512mb or more");
    }
    Map<String, String> passed = new TreeMap<>();
    settings.server().forEach((key, value) -> passed.put(name(key), value.strip()));
    passed.forEach(
        (name, value) -> {
          if (!ONE_LINE.matcher(value).matches()) {
            throw new SettingException("server", "write the value of " + name + " on one line");
          }
        });
    double phi = Conviction.threshold(settings.replication().failureTimeout());
    return new NodeSettings(settings.durability(), settings.memoryBytes() >> 21, phi, passed);
  }

  private static String name(String key) {
    String name = key.strip().toLowerCase(Locale.ROOT);
    if (!name.matches("[a-z][a-z0-9_]*(\\.[a-z0-9_]+)*")) {
      throw new SettingException(
          "server", "'" + key + "' is no setting; write a name from cassandra.yaml");
    }
    if (name.equals("phi_convict_threshold")) {
      throw new SettingException(
          "server", name + " cannot be set; write the store's \"failure-timeout\"");
    }
    if (RESERVED.matcher(name.replaceFirst("\\..*", "")).matches()) {
      throw new SettingException(
          "server",
          name + " cannot be set on a Cassandra that storebench starts; remove it or give a url");
    }
    return name;
  }

  /** The node's cassandra.yaml. */
  String yaml(Place place) {
    String sync =
        passed.getOrDefault("commitlog_sync", durability == Durability.SYNC ? "batch" : "periodic");
    Map<String, Object> values =
        Map.of(
            "address", place.address(),
            "storage_port", place.storagePort(),
            "native_transport_port", place.clientPort(),
            "token", place.token(),
            "seeds", place.seeds(),
            "streams", place.streams(),
            "phi", phi,
            "commitlog_sync", sync,
            // Cassandra refuses a period in the other modes.
            "commitlog_sync_period", sync.contains("periodic") ? "10000ms" : "0ms");
    Stream<String> ours =
        Resources.filled(Resources.text("cassandra.yaml"), values)
            .lines()
            .filter(line -> !passed.containsKey(line.replaceFirst(":.*", "")));
    Stream<String> theirs =
        passed.entrySet().stream().map(entry -> entry.getKey() + ": " + entry.getValue());
    return Stream.concat(ours, theirs).collect(joining("\n", "", "\n"));
  }
}
