package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

/** What a server says of itself through INFO and CONFIG GET. Managed services refuse either. */
final class ServerState {
  private static final List<String> SETTINGS =
      List.of(
          "appendonly",
          "appendfsync",
          "no-appendfsync-on-rewrite",
          "save",
          "maxmemory",
          "maxmemory-policy");
  private static final Pattern REPLICA = Pattern.compile("state=(\\w+),offset=(\\d+)");
  private static final List<String> DISK_WORK =
      List.of(
          "aof_rewrite_in_progress",
          "aof_rewrite_scheduled",
          "aof_buffer_length",
          "rdb_bgsave_in_progress");
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Client client;

  ServerState(Client client) {
    this.client = client;
  }

  /** Waits until the log is written and no rewrite or snapshot runs. */
  void awaitQuietDisk() throws StoreException {
    await(
        "persistence",
        info -> DISK_WORK.stream().allMatch(name -> info.getOrDefault(name, "0").equals("0")),
        "rewriting its files");
  }

  /**
   * Waits until each connected replica has confirmed all that is written so far.
   *
   * @param least how many there must be. Redis drops one that falls far behind, and does not list
   *     it until it is back for a full copy
   */
  void awaitReplicas(int least) throws StoreException {
    long offset = Long.parseLong(info("replication").getOrDefault("master_repl_offset", "0"));
    await(
        "replication",
        info -> {
          List<Matcher> replicas =
              info.values().stream().map(REPLICA::matcher).filter(Matcher::find).toList();
          return replicas.size() >= least
              && replicas.stream()
                  .allMatch(
                      replica ->
                          replica.group(1).equals("online")
                              && Long.parseLong(replica.group(2)) >= offset);
        },
        "ahead of a replica");
  }

  private void await(String section, Predicate<Map<String, String>> done, String state)
      throws StoreException {
    long start = System.nanoTime();
    while (!done.test(info(section))) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw StoreException.failed(
            "timeout", "Redis is still " + state + " after 10 minutes", null);
      }
      try {
        Thread.sleep(50);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw StoreException.failed("interrupted", "interrupted while Redis was " + state, e);
      }
    }
  }

  /**
   * The server's promise.
   *
   * @param passed names of further settings to read back
   * @param confirming the replicas that each write waits for
   */
  Profile profile(Set<String> passed, int confirming, List<Profile.Setting> driverSettings)
      throws StoreException {
    Map<String, String> config = new HashMap<>();
    List<Profile.Setting> settings = new ArrayList<>();
    for (String name : Stream.concat(SETTINGS.stream(), passed.stream()).distinct().toList()) {
      Object reply = ask(new CommandArguments(Command.CONFIG).add("GET").add(name));
      config.putAll(reply == null ? Map.of() : Replies.fields(reply));
      settings.add(new Profile.Setting(name, config.get(name)));
    }
    // Redis waits for no replica unasked. A service that hides its replication may.
    String replicas = info("replication").get("connected_slaves");
    settings.add(new Profile.Setting("connected_slaves", replicas));
    settings.addAll(driverSettings);
    Durability durability = durability(config, info("persistence"));
    return new Profile(
        product(info("server")),
        "Jedis " + driverVersion(),
        durability,
        replicas == null && confirming == 0 ? null : 1 + confirming,
        promise(durability, config) + replication(replicas, confirming),
        List.copyOf(settings));
  }

  /** Valkey also gives a redis_version: that of the Redis from which it was forked. */
  static String product(Map<String, String> server) {
    String valkey = server.get("valkey_version");
    return valkey != null
        ? "Valkey " + valkey
        : "Redis " + server.getOrDefault("redis_version", "(version unknown)");
  }

  private static String replication(@Nullable String replicas, int confirming) {
    if (confirming > 0) {
      return " WAIT confirms that %s received it too."
          .formatted(confirming == 1 ? "a replica has" : confirming + " replicas have");
    }
    return replicas == null || replicas.equals("0")
        ? ""
        : " Replicas get a write after it is acknowledged.";
  }

  private static @Nullable Durability durability(
      Map<String, String> config, Map<String, String> persistence) {
    if ("no".equals(config.get("appendonly")) || "0".equals(persistence.get("aof_enabled"))) {
      return Durability.NONE;
    }
    if (!config.containsKey("appendonly") || !config.containsKey("appendfsync")) {
      return null;
    }
    boolean always =
        "always".equals(config.get("appendfsync"))
            && !"yes".equals(config.get("no-appendfsync-on-rewrite"));
    return always ? Durability.SYNC : Durability.ASYNC;
  }

  private static String promise(@Nullable Durability durability, Map<String, String> config) {
    if (durability == null) {
      return "The server does not say when a write reaches the disk.";
    }
    return switch (durability) {
      case SYNC -> "A write is synced to disk before it is acknowledged.";
      // With everysec, Redis holds writes back in its own memory while an earlier sync runs.
      case ASYNC ->
          "everysec".equals(config.get("appendfsync"))
              ? "The log is synced once a second: a power cut can lose the last writes, and a crash"
                  + " of the process up to 2 s of them."
              : "Writes are logged and synced later: a power cut can lose the last of them.";
      case NONE ->
          "".equals(config.get("save"))
              ? "Nothing is written to disk: a restart loses all data."
              : "No log is kept: a crash loses the writes since the last snapshot.";
    };
  }

  /** One section of INFO; empty if the server will not tell. */
  Map<String, String> info(String section) throws StoreException {
    Object reply = ask(new CommandArguments(Command.INFO).add(section));
    return reply instanceof byte[] ? Replies.lines(reply) : Map.of();
  }

  /** The reply, or null if the server lacks the command or keeps it from us. */
  private @Nullable Object ask(CommandArguments command) throws StoreException {
    try {
      return client.send(command);
    } catch (StoreException e) {
      if (e.errorClass().equals("denied") || e.errorClass().equals("refused")) {
        return null;
      }
      throw e;
    }
  }

  private static String driverVersion() {
    Properties pom = new Properties();
    try (InputStream in = requireNonNull(Connection.class.getResourceAsStream("pom.properties"))) {
      pom.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pom.getProperty("version");
  }
}
