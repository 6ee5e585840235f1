package dev.storebench.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Maven is ended in the middle of a trial. It runs offline, on what the invoker's builds got. */
@Timeout(120)
class SignalsIT {
  @TempDir Path home;

  /** A JVM takes TERM as it takes Ctrl-C, which a build in the background would ignore. */
  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void nothingOutlastsMaven(String signal) throws Exception {
    Path log = home.resolve("log");
    Path data = Files.createDirectory(home.resolve("d"));
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "-B",
                "-o",
                "-Dmaven.repo.local=" + Path.of("target/it/local").toAbsolutePath(),
                "-Daether.enhancedLocalRepository.trackingFilename=whatever-its-origin",
                System.getProperty("plugin") + ":run",
                "-Dstorebench.suite=quickstart",
                "-Dstorebench.records=100",
                "-Dstorebench.warmup=0",
                "-Dstorebench.duration=10m",
                "-Dstorebench.out=run")
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().put("STOREBENCH_DATA", data.toString());
    Process maven = builder.start();
    try {
      await(() -> Files.readString(log).contains("  measur") || !maven.isAlive());
      List<ProcessHandle> started = maven.descendants().toList();
      assertThat(started).as(Files.readString(log)).hasSizeGreaterThan(2);
      if (signal.equals("TERM")) {
        maven.destroy();
        maven.waitFor();
        assertThat(started).allMatch(SignalsIT::ended);
        assertThat(log).content().contains("The run was interrupted");
      } else {
        maven.destroyForcibly();
        await(() -> started.stream().allMatch(SignalsIT::ended));
      }
      assertThat(home.resolve("run/result.json")).content().contains("\"interrupted\"");
      assertThat(data).isEmptyDirectory();
    } finally {
      maven.destroyForcibly();
    }
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  /** A process that nobody has reaped yet is alive to Java, but has no command any more. */
  private static boolean ended(ProcessHandle process) {
    return !process.isAlive() || process.info().command().isEmpty();
  }
}
