package dev.storebench.cli.runs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A class-data archive of what one short run loads, which takes a fifth off the work of each later
 * one. A JVM with another class path passes over it.
 */
final class SharedClasses {
  private static final String RUN =
      "run --store sqlite --records 10 --rate 50 --warmup 0 --duration 100ms";

  /** Empty if the archive could not be made, since no test needs it. */
  static final List<String> OPTIONS = make();

  private SharedClasses() {}

  private static List<String> make() {
    try {
      Path home = Files.createDirectories(Path.of("target/shared-classes").toAbsolutePath());
      Path archive = home.resolve("classes.jsa");
      Files.deleteIfExists(archive);
      ProcessBuilder run = new ProcessBuilder(Launched.LAUNCHER.toString());
      run.command().addAll(List.of(RUN.split(" ")));
      run.environment()
          .putAll(
              Map.of(
                  "JAVA_TOOL_OPTIONS",
                  String.join(" ", Launched.HASTY),
                  "JAVA_OPTS",
                  "-XX:ArchiveClassesAtExit=" + archive.getFileName()));
      run.directory(home.toFile())
          .redirectErrorStream(true)
          .redirectOutput(home.resolve("log").toFile())
          .start()
          .onExit()
          .join();
      return Files.exists(archive)
          ? List.of("-XX:SharedArchiveFile='" + archive + "'", "-Xlog:cds*=off")
          : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }
}
