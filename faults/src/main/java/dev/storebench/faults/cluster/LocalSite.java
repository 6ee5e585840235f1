package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;

/** What this machine offers to one attempt at starting a store's nodes. */
public final class LocalSite implements Recipe.Site {
  // Below the ports that systems give to outgoing connections. While a node is down, one of those
  // could take its port, and a client that keeps trying could even connect to itself.
  private static final int FIRST_PORT = 20_000;
  private static final int PORTS = 10_000;
  private static final int PORT_TRIES = 200;

  private final Path root;
  private final Installation installation;
  private final RandomGenerator random;
  private final UnaryOperator<String> addresses;
  private final Map<Integer, String> owners = new HashMap<>();

  public LocalSite(
      Path root,
      Installation installation,
      RandomGenerator random,
      UnaryOperator<String> addresses) {
    this.addresses = addresses;
    this.root = root;
    this.installation = installation;
    this.random = random;
  }

  @Override
  public Path folder(String node) throws IOException {
    return Files.createDirectory(root.resolve(node));
  }

  @Override
  public String address(String node) {
    return addresses.apply(node);
  }

  @Override
  public int freePort(String node) throws IOException {
    for (int tries = 0; tries < PORT_TRIES; tries++) {
      int port = FIRST_PORT + random.nextInt(PORTS);
      if (isFree(port) && owners.putIfAbsent(port, node) == null) {
        return port;
      }
    }
    throw new IOException(
        "no loopback port from " + FIRST_PORT + " to " + (FIRST_PORT + PORTS - 1) + " is free");
  }

  @Override
  public Path program(String name) {
    return installation.program(name);
  }

  @Override
  public List<Path> jars() {
    return installation.jars();
  }

  /** Those that the node was given. */
  public List<Integer> ports(String node) {
    return owners.keySet().stream().filter(port -> node.equals(owners.get(port))).toList();
  }

  /** Whether another process holds one of the ports. Ask only while no node runs. */
  boolean lostPort() {
    return !owners.keySet().stream().allMatch(LocalSite::isFree);
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException e) {
      return false;
    }
  }
}
