package dev.storebench.cli.runs;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.servers.Servers;
import dev.storebench.servers.UnavailableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** Returns the program. Outside CI, a machine that cannot get Redis skips the test. */
  static Path require() throws InterruptedException {
    Recipe recipe = Adapters.installed().ofType("redis").flatMap(Adapter::recipe).orElseThrow();
    try {
      return Servers.ofThisUser()
          .get(recipe.software(), StoreSettings.of("redis"), System.err::println)
          .program("redis-server");
    } catch (UnavailableException e) {
      assumeTrue(System.getenv("CI") != null, e.reason());
      throw new AssertionError(e.reason(), e);
    }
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
      Matcher calls =
          Pattern.compile("cmdstat_" + command + ":calls=(\\d+)")
              .matcher(jedis.info("commandstats"));
      return calls.find() ? Long.parseLong(calls.group(1)) : 0;
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
