package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.Usage.Figure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import redis.clients.jedis.HostAndPort;

/** Reads each server's size and work from INFO, over a connection of its own that stays open. */
final class Census implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(2);
  private static final String SIZES =
      "In memory is Redis's used_memory. On disk is its append-only file, which grows with each"
          + " write until it is rewritten; without that file it gives no size on disk.";

  private final Directory directory;
  private final Endpoint endpoint;
  private final boolean shared;
  private final Map<HostAndPort, Client> clients = new ConcurrentHashMap<>();

  /** A shared server is a user's own, which may hold other data. */
  Census(Directory directory, Endpoint endpoint, boolean shared) {
    this.directory = directory;
    this.endpoint = endpoint;
    this.shared = shared;
  }

  List<Usage> take() {
    return directory.map().shards().stream()
        .flatMap(shard -> shard.servers().stream())
        .map(this::of)
        .toList();
  }

  @Override
  public void close() {
    clients.values().forEach(Client::close);
  }

  private Usage of(HostAndPort server) {
    Client client = clients.computeIfAbsent(server, at -> new Client(endpoint.at(at), 1, TIMEOUT));
    Map<String, String> info;
    try {
      info = new ServerState(client).info("default");
    } catch (StoreException e) {
      info = Map.of();
    }
    if (info.isEmpty()) {
      return new Usage(
          server.toString(), Map.of(), shared, "Redis at " + server + " did not answer INFO.");
    }
    String name = shared ? server.toString() : folderOf(info).orElse(server.toString());
    return new Usage(name, figures(info), shared, SIZES);
  }

  /** The recipe names a node's folder after the node. */
  private static Optional<String> folderOf(Map<String, String> info) {
    return Optional.ofNullable(info.get("config_file"))
        .map(file -> Path.of(file).getParent())
        .map(folder -> folder.getFileName().toString());
  }

  private static Map<Figure, Long> figures(Map<String, String> info) {
    Map<Figure, Long> figures = new EnumMap<>(Figure.class);
    Map.of(
            Figure.DISK_BYTES, "aof_current_size",
            Figure.MEMORY_BYTES, "used_memory",
            Figure.DATA_BYTES, "used_memory",
            Figure.NETWORK_IN_BYTES, "total_net_input_bytes",
            Figure.NETWORK_OUT_BYTES, "total_net_output_bytes")
        .forEach((figure, name) -> sum(info, 1, name).ifPresent(n -> figures.put(figure, n)));
    sum(info, 1, "maxmemory")
        .filter(limit -> limit > 0)
        .or(() -> sum(info, 1, "total_system_memory"))
        .ifPresent(limit -> figures.put(Figure.MEMORY_LIMIT_BYTES, limit));
    sum(
            info,
            1000,
            "used_cpu_sys",
            "used_cpu_user",
            "used_cpu_sys_children",
            "used_cpu_user_children")
        .ifPresent(millis -> figures.put(Figure.CPU_MILLIS, millis));
    sum(info, 1000, "used_cpu_sys_main_thread", "used_cpu_user_main_thread")
        .ifPresent(millis -> figures.put(Figure.REQUEST_THREAD_MILLIS, millis));
    return figures;
  }

  /** Empty unless the server gives each of them as a number. */
  private static Optional<Long> sum(Map<String, String> info, int scale, String... names) {
    double sum = 0;
    for (String name : names) {
      try {
        sum += Double.parseDouble(info.getOrDefault(name, ""));
      } catch (NumberFormatException absent) {
        return Optional.empty();
      }
    }
    return Optional.of(Math.round(sum * scale));
  }
}
