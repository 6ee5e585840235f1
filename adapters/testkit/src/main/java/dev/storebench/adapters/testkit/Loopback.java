package dev.storebench.adapters.testkit;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** A site on 127.0.0.1, in a test's folder. */
final class Loopback implements Recipe.Site {
  private final Path root;
  private final Installation installation;

  /**
   * Below the ports of outgoing connections, one of which could take that of a node that is down.
   */
  private int nextPort = 10_000 + new Random().nextInt(9_900);

  Loopback(Path root, Installation installation) {
    this.root = root;
    this.installation = installation;
  }

  @Override
  public Path folder(String node) throws IOException {
    return Files.createDirectories(root.resolve(node));
  }

  @Override
  public String address(String node) {
    return "127.0.0.1";
  }

  @Override
  public int freePort(String node) throws IOException {
    try (ServerSocket socket = new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (BindException taken) {
      return freePort(node);
    }
  }

  @Override
  public List<Path> jars() {
    return installation.jars();
  }

  @Override
  public Path program(String name) {
    return installation.program(name);
  }
}
