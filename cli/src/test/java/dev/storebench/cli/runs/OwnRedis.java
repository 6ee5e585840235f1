package dev.storebench.cli.runs;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import redis.clients.jedis.Jedis;

/** A Redis that the test starts, standing for a user's own server. */
final class OwnRedis implements AutoCloseable {
  static final String PASSWORD = "s3cr3t-Pa55";

  private final int port = freePort();
  private final Process process;

  OwnRedis(Path folder) throws Exception {
    Path log = folder.resolve("own-redis.log");
    process =
        new ProcessBuilder(
                require().toString(),
                "--bind",
                "127.0.0.1",
                "--port",
                "" + port,
                "--save",
                "",
                "--requirepass",
                PASSWORD)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Launched.await("Redis", () -> Files.readString(log).contains("Ready to accept"));
  }

  static Path require() throws InterruptedException {
    return Launched.requireServer("redis").program("redis-server");
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  String url() {
    return "redis://:" + PASSWORD + "@127.0.0.1:" + port;
  }

  long pid() {
    return process.pid();
  }

  Jedis connect() {
    Jedis jedis = new Jedis("127.0.0.1", port);
    jedis.auth(PASSWORD);
    return jedis;
  }

  /** How often the server itself says that it ran a command. */
  long calls(String command) {
    try (Jedis jedis = connect()) {
      return ServerCounts.calls(jedis.info("commandstats"), command);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
