package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** A server or Sentinel that storebench started, with connections for questions about it. */
record Member(Node node, HostAndPort address, Client client) {
  static Member of(Node node, HostAndPort address, StoreSettings store) {
    StoreSettings plain = StoreSettings.of("redis").withGateway(store.gateway());
    Endpoint endpoint = Endpoint.of("redis://" + address, plain);
    return new Member(node, address, new Client(endpoint, 4, Duration.ofSeconds(1)));
  }

  static Member find(List<Member> members, Node node) {
    return members.stream().filter(member -> member.node.equals(node)).findAny().orElseThrow();
  }

  /** Asks again if the connection was one from before a restart. */
  <A> A ask(Survey.Question<Client, A> question) throws StoreException {
    try {
      return question.ask(client);
    } catch (StoreException e) {
      if (!e.errorClass().equals("connection")) {
        throw e;
      }
      return question.ask(client);
    }
  }

  /** Whether it answers in any role, and is not loading its data. */
  boolean serves() {
    try {
      return !"1".equals(info("persistence").get("loading"));
    } catch (StoreException e) {
      return false;
    }
  }

  /** Whether it feeds just these replicas, and each has all that it had written when asked. */
  boolean isFollowedBy(List<Member> replicas) throws StoreException {
    Map<String, String> own = info("replication");
    long online = own.values().stream().filter(value -> value.contains("state=online")).count();
    if (!"master".equals(own.get("role")) || online != replicas.size()) {
      return false;
    }
    long offset = Long.parseLong(own.getOrDefault("master_repl_offset", "0"));
    for (Member replica : replicas) {
      Map<String, String> its = replica.info("replication");
      if (!"up".equals(its.get("master_link_status"))
          || !Integer.toString(address.getPort()).equals(its.get("master_port"))
          || Long.parseLong(its.getOrDefault("slave_repl_offset", "-1")) < offset) {
        return false;
      }
    }
    return true;
  }

  private Map<String, String> info(String section) throws StoreException {
    return ask(
        server -> Replies.lines(server.send(new CommandArguments(Command.INFO).add(section))));
  }
}
