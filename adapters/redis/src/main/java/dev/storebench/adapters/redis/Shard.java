package dev.storebench.adapters.redis;

import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.HostAndPort;

/** The servers that hold the same keys. Any of them may be down. */
record Shard(HostAndPort primary, List<HostAndPort> replicas) {
  List<HostAndPort> servers() {
    return Stream.concat(Stream.of(primary), replicas.stream()).toList();
  }
}
