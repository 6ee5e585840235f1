package dev.storebench.servers;

import static dev.storebench.servers.Scene.await;
import static dev.storebench.servers.Scene.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Software;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real install from conda-forge, into a cache of the test's own. */
@Timeout(600)
class CondaForgeIT {
  private static final String VERSION = "7.2";

  @Test
  void redisOfAChosenVersionIsInstalledAndStarts(@TempDir Path folder) throws Exception {
    Machine real = new Machine(System.getenv(), folder);
    List<Path> tools =
        Stream.of("micromamba", "mamba", "conda").flatMap(n -> real.program(n).stream()).toList();
    assumeTrue(
        !tools.isEmpty() || System.getenv("CI") != null, "micromamba, mamba or conda is missing");
    // A PATH with no Redis on it, whatever the machine has.
    for (Path tool : tools) {
      Files.createSymbolicLink(folder.resolve(tool.getFileName()), tool);
    }
    Servers servers =
        new Servers(Map.of("PATH", folder.toString(), "XDG_CACHE_HOME", folder.toString()));
    Software redis =
        new Software.Programs(
            "Redis", List.of("redis-server"), List.of(), "redis-server", null, "");

    Path program =
        servers.get(List.of(redis), version(VERSION), System.err::println).program("redis-server");

    assertThat(program).startsWith(servers.cache());
    Path log = folder.resolve("redis.log");
    Process server =
        new ProcessBuilder(program.toString(), "--port", "0", "--unixsocket", "redis.sock")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      await(() -> Files.readString(log).contains("Ready to accept") || !server.isAlive());
      assertThat(log).content().contains("Redis version=" + VERSION + ".", "Ready to accept");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }
}
