package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.faults.network.Network;
import dev.storebench.servers.Installation;
import dev.storebench.servers.Servers;
import dev.storebench.servers.UnavailableException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** storebench started as a user starts it, in a folder of the test's own. */
final class Launched implements AutoCloseable {
  static final Path LAUNCHER = Path.of("../storebench").toAbsolutePath();
  private static final long PATIENCE_SECONDS = 400;

  /** Leaves the JVMs as a user has them. */
  static final Map<String, String> UNTUNED = Map.of("JAVA_TOOL_OPTIONS", "");

  /** A run of a few seconds is mostly the start of its JVMs, and these halve that work. */
  static final List<String> HASTY =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:-BytecodeVerificationRemote");

  private final Path home;
  private final Process process;

  Launched(Path launcher, Path home, Map<String, String> environment, String... arguments)
      throws IOException {
    this(List.of(launcher.toString()), home, environment, arguments);
  }

  /** Takes the words that go before the launcher, to run it in other namespaces. */
  static Launched behind(
      List<String> entry, Path home, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> launcher = Stream.concat(entry.stream(), Stream.of(LAUNCHER.toString())).toList();
    return new Launched(launcher, home, environment, arguments);
  }

  private Launched(
      List<String> launcher, Path home, Map<String, String> environment, String... arguments)
      throws IOException {
    this.home = home;
    List<String> command = new ArrayList<>(launcher);
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(home.resolve("stdout").toFile())
            .redirectError(home.resolve("stderr").toFile());
    builder.environment().put("STOREBENCH_DATA", Files.createDirectories(data()).toString());
    builder.environment().put("JAVA_TOOL_OPTIONS", toolOptions());
    builder.environment().put("STOREBENCH_HOST", "process");
    builder.environment().putAll(environment);
    process = builder.start();
  }

  static String toolOptions() {
    return String.join(" ", HASTY) + " " + String.join(" ", SharedClasses.OPTIONS);
  }

  static Launched command(Path home, String... arguments) throws IOException {
    return new Launched(LAUNCHER, home, Map.of(), arguments);
  }

  /** Runs a suite into the folder {@code run}. */
  static Launched suite(Path home, String yaml) throws IOException {
    return suite(home, Map.of(), yaml);
  }

  static Launched suite(Path home, Map<String, String> environment, String yaml)
      throws IOException {
    Files.writeString(home.resolve("suite.yaml"), yaml);
    return new Launched(LAUNCHER, home, environment, "run", "suite.yaml", "--out", "run");
  }

  /** Runs a command to its end, and returns all that it printed. */
  static String output(Path home, int status, String... arguments) throws Exception {
    try (Launched command = command(home, arguments)) {
      assertThat(command.process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).isTrue();
      assertThat(command.process.exitValue()).as(command.output()).isEqualTo(status);
      return command.output();
    }
  }

  /** Outside CI, a machine that cannot get the server skips the test. */
  static Installation requireServer(String type) throws InterruptedException {
    return requireServer(StoreSettings.of(type));
  }

  /** The same for all that the store's topology needs. */
  static Installation requireServer(StoreSettings store) throws InterruptedException {
    Recipe recipe =
        Adapters.installed().ofType(store.type()).flatMap(Adapter::recipe).orElseThrow();
    try {
      return Servers.ofThisUser().get(recipe.software(store), store, System.err::println);
    } catch (UnavailableException e) {
      assumeTrue(System.getenv("CI") != null, e.reason());
      throw new AssertionError(e.reason(), e);
    }
  }

  /** The same for a machine that cannot have network faults. */
  static void requireNetwork() throws InterruptedException {
    Optional<String> whyNot = Network.whyNot(true);
    assumeTrue(whyNot.isEmpty() || System.getenv("CI") != null, whyNot::orElseThrow);
    assertThat(whyNot).isEmpty();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS / 4);
    while (!condition.call()) {
      assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
      Thread.sleep(20);
    }
  }

  /** Waits for the end, and returns the exit code. */
  int status() throws Exception {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as(output()).isTrue();
    return process.exitValue();
  }

  /** Waits for the end, and returns result.json. */
  JsonNode exits(int status) throws Exception {
    assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as(output()).isTrue();
    assertThat(folder().resolve("result.json")).as(output()).exists();
    JsonNode result = new ObjectMapper().readTree(folder().resolve("result.json").toFile());
    assertThat(process.exitValue())
        .as(output())
        .isEqualTo(status < 3 && invalidOnlyForLateness(result) ? 3 : status);
    assertThat(output()).doesNotContain("\tat ");
    return result;
  }

  /** On a busy machine storebench rightly refuses its own timing. No test here rests on that. */
  private static boolean invalidOnlyForLateness(JsonNode result) {
    List<String> causes = new ArrayList<>();
    for (JsonNode trial : result.get("trials")) {
      if (!trial.get("valid").asBoolean()) {
        causes.add(trial.get("cause").asText());
      }
    }
    return !causes.isEmpty()
        && causes.stream().allMatch(c -> c.startsWith("storebench itself was"));
  }

  void awaitLine(String text) throws Exception {
    await(text, () -> output().contains(text) || !process.isAlive());
    assertThat(output()).contains(text);
  }

  /** Sends a signal to storebench's own JVM alone. */
  void signal(String name) throws Exception {
    kill(name, process.pid());
  }

  /** Sends it to the process group that storebench leads, as a terminal does. */
  void signalGroup(String name) throws Exception {
    kill(name, -process.pid());
  }

  private static void kill(String signal, long id) throws Exception {
    assertThat(
            new ProcessBuilder("bash", "-c", "kill -s " + signal + " -- " + id).start().waitFor())
        .isZero();
  }

  long pid() {
    return process.pid();
  }

  List<ProcessHandle> descendants() {
    return process.descendants().toList();
  }

  /** Waits until the processes are gone, and the nodes' folders with them. */
  void leavesNothingOf(List<ProcessHandle> processes) throws Exception {
    await("the processes to end", () -> processes.stream().allMatch(Launched::ended));
    await("the data to be removed", () -> filesUnder(data()).isEmpty());
  }

  /** The folders of the trials and steps that count, by name. */
  List<String> trialFolders() throws IOException {
    try (Stream<Path> trials = Files.list(folder().resolve("trials"))) {
      return trials.map(trial -> trial.getFileName().toString()).sorted().toList();
    }
  }

  Path folder() {
    return home.resolve("run");
  }

  String output() throws IOException {
    return Files.readString(home.resolve("stderr")).replaceFirst("\\APicked up JAVA_TOOL.*\n", "")
        + Files.readString(home.resolve("stdout"));
  }

  static List<Path> filesUnder(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> !file.equals(folder)).toList();
    } catch (IOException | UncheckedIOException changing) {
      return List.of(folder);
    }
  }

  static JsonNode trial(JsonNode result, String store) {
    for (JsonNode trial : result.get("trials")) {
      if (trial.get("store").asText().equals(store)) {
        return trial;
      }
    }
    throw new AssertionError("no trial of " + store + " in " + result);
  }

  /** A number that must be there: a missing one or a null does not read as 0. */
  static double number(JsonNode node, String pointer) {
    assertThat(node.at(pointer).isNumber()).as("%s in %s", pointer, node).isTrue();
    return node.at(pointer).asDouble();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private Path data() {
    return home.resolve("d");
  }

  /** A process that nobody has reaped yet is alive to Java, but has no command any more. */
  private static boolean ended(ProcessHandle process) {
    return !process.isAlive() || process.info().command().isEmpty();
  }
}
