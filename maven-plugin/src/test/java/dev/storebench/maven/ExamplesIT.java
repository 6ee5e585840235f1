package dev.storebench.maven;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the invoker's builds printed and wrote. src/it has their command lines. */
class ExamplesIT {
  private static final Path CLONE = Path.of("target/it/clone").toAbsolutePath();
  private static final Path LOCAL = CLONE.resolveSibling("local");
  private static final Path GATE = CLONE.resolveSibling("examples/build-gate");
  private static final Path MVSTORE = CLONE.resolveSibling("examples/mvstore");
  private static final Path NO_POM = CLONE.resolveSibling("examples/no-pom");
  private static final String OTHER_DRIVER = "3.50.3.0";

  @Test
  void oneCommandRunsAShippedSuiteInAFreshClone() throws IOException {
    assertThat(result(last(CLONE.resolve("runs"))).get("name").asText()).isEqualTo("quickstart");
    assertThat(CLONE.resolve("build.log")).content().contains("-quickstart/report.html");
  }

  @Test
  void consumersGetStorebenchFromTheDeployedRepository() throws IOException {
    Path cli = children(LOCAL.resolve("dev/storebench/storebench-cli")).get(0);
    assertThat(cli.resolve("_remote.repositories")).content().contains(".jar>deployed=");
  }

  @Test
  void withNoPomPropertiesWinOverTheSuite() throws IOException {
    JsonNode result = result(NO_POM.resolve("first"));
    assertThat(result.get("trials")).hasSize(1);
    assertThat(result.at("/trials/0/records").asInt()).isEqualTo(100);
    assertThat(result.at("/trials/0/faults")).isEmpty();
  }

  @Test
  void reportJudgesAnewAndHelpListsTheGoals() throws IOException {
    assertThat(result(NO_POM.resolve("first")).at("/criteria/slo/p99").asText()).isEqualTo("7ms");
    assertThat(build(NO_POM, 2))
        .contains("storebench:check", "storebench:compare", "storebench.max-in-flight");
  }

  @Test
  void debugOutputHoldsNoPassword() throws IOException {
    assertThat(build(NO_POM, 3))
        .contains("[DEBUG]", "redis://:***@localhost:1")
        .doesNotContain("hunter2");
  }

  @Test
  void misspeltPropertyIsRefused() throws IOException {
    assertThat(errors(NO_POM, 4)).contains("storebench.durration", "Did you mean \"duration\"?");
  }

  @Test
  void nothingThatMavenWouldPassOverIsLost() throws IOException {
    assertThat(build(NO_POM, 5)).contains("noop, which keeps nothing").doesNotContain("sqlite");
    assertThat(errors(NO_POM, 6)).contains("storebench.require", "write ${env.GATE}");
    assertThat(errors(NO_POM, 7)).contains("There is no suite in");
    assertThat(errors(NO_POM, 8)).contains("max-regression", "maxRegression");
  }

  @Test
  void deployedJarsHaveSourcesAndEqualThoseOfAnotherBuild() throws IOException {
    Path deployed = CLONE.resolveSibling("deployed/dev/storebench");
    assertThat(children(deployed))
        .filteredOn(module -> module.getFileName().toString().matches("storebench-(?!parent).*"))
        .hasSizeGreaterThan(10)
        .allSatisfy(
            module -> assertThat(module).isDirectoryRecursivelyContaining("glob:**-sources.jar"));
    Path jar =
        children(Path.of("../config/target")).stream()
            .filter(file -> file.toString().matches(".*(\\d|SNAPSHOT)\\.jar"))
            .findFirst()
            .orElseThrow();
    assertThat(CLONE.resolve("config/target").resolve(jar.getFileName()))
        .hasSameBinaryContentAs(jar);
  }

  @Test
  void boundGoalRunsEachSuiteIntoANewFolderAndHoldsItToItsBaseline() throws IOException {
    List<Path> runs = children(GATE.resolve("target/storebench"));
    assertThat(runs).hasSize(2);
    assertThat(result(runs.get(0)).at("/gate/checks")).isNotEmpty();
    assertThat(result(runs.get(1)).at("/trials/0/requirements/0/met").asBoolean()).isTrue();
  }

  @Test
  void driverAmongThePluginsDependenciesIsTheOneMeasured() throws IOException {
    assertThat(result(GATE.resolve("target/missed")).at("/trials/0/profile/driver").asText())
        .isEqualTo("sqlite-jdbc " + OTHER_DRIVER);
  }

  @Test
  void regressionFailsTheBuildInRunAndInCompare() throws IOException {
    assertThat(List.of(errors(GATE, 3), errors(GATE, 4)))
        .allSatisfy(
            errors -> assertThat(errors).contains("did not pass", "sqlite (reads at max rate)"));
  }

  @Test
  void missedRequirementFailsTheBuildWithItsFigure() throws IOException {
    String verdict =
        result(GATE.resolve("target/missed")).at("/trials/0/requirements/0/message").asText();
    assertThat(verdict).matches("The throughput was \\d.* at least 50,000,000 is required.");
    assertThat(errors(GATE, 5)).contains(verdict, "missed/report.html");
  }

  @Test
  void skipRunsNothing() throws IOException {
    assertThat(build(GATE, 6)).contains("Skipped").doesNotContain("Trial 1");
  }

  @Test
  void entryClassRunsUnderSurefireWithAndWithoutItsFork() throws IOException {
    Path junit = CLONE.resolveSibling("examples/junit");
    assertThat(build(junit, 1)).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
    assertThat(build(junit, 2)).contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");
  }

  @Test
  void seventhStoreIsShortPassesTheContractAndSurvivesACrash() throws IOException {
    Path sources = MVSTORE.resolve("adapter/src/main/java/com/example");
    assertThat(children(sources)).hasSize(1);
    assertThat(Files.readAllLines(last(sources))).hasSizeLessThan(150);
    assertThat(build(MVSTORE, 1)).containsPattern("Tests run: \\d\\d, Failures: 0, Errors: 0");
    JsonNode trial = result(last(MVSTORE.resolve("crash/target/storebench"))).at("/trials/0");
    assertThat(trial.at("/faults/0/outageS").asDouble()).isGreaterThan(0.2);
    assertThat(trial.at("/probe/acknowledged").asInt()).isPositive();
    // Also in a run that the invoker repeated.
    for (Path run : children(MVSTORE.resolve("crash/target/storebench"))) {
      assertThat(result(run).at("/trials/0/probe/lost")).hasToString("0");
    }
  }

  /** The same two jars by {@code --jar}, in the JVMs of stores that are killed. */
  @Test
  void cliTakesAnAdapterAndAnotherDriver(@TempDir Path home) throws Exception {
    Process run =
        new ProcessBuilder(
                Path.of("../storebench").toAbsolutePath().toString(),
                "--jar=" + MVSTORE.resolve("adapter/target"),
                "run",
                "--jar=" + last(LOCAL.resolve("com/h2database/h2-mvstore")),
                "--jar=" + LOCAL.resolve("org/xerial/sqlite-jdbc/" + OTHER_DRIVER),
                "--store=sqlite",
                "--store={type: mvstore, durability: none}",
                "--records=100",
                "--rate=50",
                "--warmup=0",
                "--duration=1500ms",
                "--fault={at: 1s, do: kill, for: 100ms}",
                "--out=run")
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("log").toFile())
            .start();
    run.waitFor();
    assertThat(home.resolve("run/result.json")).as(Files.readString(home.resolve("log"))).exists();
    JsonNode trials = result(home.resolve("run")).get("trials");
    assertThat(trials).allMatch(trial -> trial.get("hosting").asText().equals("child-jvm"));
    assertThat(trials)
        .map(trial -> trial.at("/profile/driver").asText())
        .containsExactlyInAnyOrder("sqlite-jdbc " + OTHER_DRIVER, "MVStore 2.4.240");
  }

  /** The output of one of a project's builds, counted from 1. */
  private static String build(Path project, int number) throws IOException {
    return Files.readString(project.resolve("build.log")).split("Scanning for projects")[number];
  }

  private static String errors(Path project, int number) throws IOException {
    String build = build(project, number);
    return build.substring(build.indexOf("BUILD FAILURE"));
  }

  private static JsonNode result(Path run) throws IOException {
    return new ObjectMapper().readTree(run.resolve("result.json").toFile());
  }

  private static Path last(Path folder) throws IOException {
    List<Path> children = children(folder);
    return children.get(children.size() - 1);
  }

  private static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }
}
