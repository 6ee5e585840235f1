package dev.storebench.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A Podman in namespaces of its own, with images made of this machine's servers. */
final class Podman implements AutoCloseable {
  static final String ARCHITECTURE =
      System.getProperty("os.arch").equals("aarch64") ? "arm64" : "amd64";

  private static final Path SCRIPTS = Path.of("src/test/resources/dev/storebench/cli/runs");

  private final Path folder;
  private final Process service;
  private final Set<String> images = new HashSet<>();

  /** Outside CI, a machine that cannot have it skips the test. */
  Podman(Path folder) throws Exception {
    this.folder = folder;
    boolean possible =
        new ProcessBuilder("sh", "-c", "command -v podman && [ $(id -u) = 0 ]").start().waitFor()
            == 0;
    assumeTrue(possible || System.getenv("CI") != null, "these tests need Podman, and root");
    List<String> command =
        new ArrayList<>(
            List.of("unshare --net --mount --pid --fork --kill-child --mount-proc".split(" ")));
    command.addAll(List.of("bash", SCRIPTS.resolve("podman.sh").toString(), folder.toString()));
    Path log = folder.resolve("podman.log");
    service =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    Launched.await(
        "Podman", () -> Files.exists(folder.resolve("podman.sock")) || !service.isAlive());
    assertThat(service.isAlive()).as(Files.readString(log)).isTrue();
  }

  /** Makes a stand-in for the image, from the files that {@code image.sh} takes for it. */
  void image(String name, String architecture, List<Path> files) throws Exception {
    if (images.add(name)) {
      List<String> command =
          new ArrayList<>(List.of("bash", SCRIPTS.resolve("image.sh").toString()));
      command.addAll(List.of(url(), folder.resolve("image").toString(), name, architecture));
      files.forEach(file -> command.add(file.toString()));
      output(command);
    }
  }

  /** With no choice of host, and with nothing that Testcontainers would have to pull. */
  Map<String, String> environment() {
    return Map.of(
        "STOREBENCH_HOST", "",
        "DOCKER_HOST", url(),
        "TESTCONTAINERS_RYUK_DISABLED", "true",
        "TESTCONTAINERS_CHECKS_DISABLE", "true",
        "TESTCONTAINERS_HOST_OVERRIDE", "127.0.0.1");
  }

  /** Runs a command where the mapped ports are. It sees no process of a container. */
  List<String> besidePorts() {
    return List.of("nsenter", "--target", firstPid(), "--net");
  }

  /** The same where it sees them, as root does on an engine's own machine. */
  List<String> besideProcesses(Path workingFolder) {
    return List.of(
        "nsenter", "--target", firstPid(), "--net", "--pid", "--mount", "--wdns=" + workingFolder);
  }

  /** The lines that a command of podman's prints. */
  List<String> ask(String... words) throws Exception {
    return output(Stream.concat(Stream.of("podman", "--url", url()), Stream.of(words)).toList())
        .lines()
        .toList();
  }

  void awaitNoContainer() throws Exception {
    Launched.await(
        "the containers and their volumes to go",
        () -> ask("ps", "--all", "--quiet").isEmpty() && ask("volume", "ls", "--quiet").isEmpty());
  }

  @Override
  public void close() throws IOException {
    service.getOutputStream().close();
    service.onExit().join();
  }

  private String firstPid() {
    return Long.toString(service.children().findFirst().orElseThrow().pid());
  }

  private String url() {
    return "unix://" + folder.resolve("podman.sock");
  }

  private static String output(List<String> command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
