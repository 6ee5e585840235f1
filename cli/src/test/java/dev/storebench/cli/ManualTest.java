package dev.storebench.cli;

import static dev.storebench.cli.ManualPage.ROOT;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.testkit.Certificates;
import dev.storebench.config.Criteria;
import dev.storebench.config.Section;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.SuiteGate;
import dev.storebench.engine.plan.SuiteKey;
import dev.storebench.engine.plan.SuiteWorkloads;
import dev.storebench.engine.plan.YcsbPlanner;
import dev.storebench.workloads.YcsbJob;
import dev.storebench.workloads.YcsbSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * Holds the README and the manual to the program. Suites, workloads and commands are planned and
 * never run, so no address in them is contacted.
 */
class ManualTest {
  private static final String TOP_KEY = "(?m)^([\\w-]+):";
  private static final List<String> OTHERS_PROGRAMS =
      List.of("docker", "find", "kubectl", "ln", "mkdir", "source", "tar");

  /** For a page that shows no suite. By URL, so that it can be kept and shared. */
  private static final String ANY_SUITE = "stores: ['redis://localhost']\nrate: 100\n";

  /** Between them they take every language, and existing data. */
  private static final String ANY_STORES =
      "['postgres://localhost/db', 'redis://localhost', 'mongodb://localhost',"
          + " 'cassandra://localhost']";

  /** Holds the files that the manual leaves to its reader. */
  @TempDir static Path reader;

  private static String version = "";
  private static String mojos = "";

  @TempDir Path folder;

  private final Map<String, String> environment =
      new HashMap<>(Map.of("STOREBENCH_HOST", "process"));
  private final StringWriter warnings = new StringWriter();
  private final Shell shell =
      new Shell(new PrintWriter(new StringWriter()), new PrintWriter(warnings), environment, 0);

  @BeforeAll
  static void prepare() throws Exception {
    Files.copy(Certificates.create(reader).certificate(), reader.resolve("ca.pem"));
    Files.writeString(
        reader.resolve("table.csv"),
        "symbol,price,listed\nACME,1.5,2026-01-31\nZORG,2,2026-02-28\n");
    Files.writeString(
        reader.resolve("trace.csv"),
        IntStream.range(0, 100)
            .mapToObj(second -> second + ",get,user" + second + ",100\n")
            .collect(joining("", "time,operation,key,size\n", "")));
    version = found("(?m)^  <version>(.*)<", Files.readString(ROOT.resolve("pom.xml"))).get(0);
    try (Stream<Path> files = Files.walk(ROOT.resolve("maven-plugin/src/main/java"))) {
      mojos =
          files
              .filter(Files::isRegularFile)
              .map(file -> ManualPage.of(file).text())
              .collect(joining());
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void noSuiteOrCommandStandsInAnUncheckedBlock(ManualPage page) {
    assertThat(page.prose()).doesNotContain("```", "~~~");
    assertThat(page.blocks())
        .filteredOn(block -> !block.language().matches("sh|yaml|xml|csv"))
        .allSatisfy(
            block -> {
              assertThat(block.language()).isIn("", "text", "java", "sql");
              assertThat(block.text()).doesNotContainPattern("(?m)^(\\S*storebench|mvn|[a-z-]+:) ");
            });
  }

  @ParameterizedTest
  @MethodSource("yamlBlocks")
  void yamlIsASuiteOrAWorkloadThatIsPlannedWithoutAWarning(ManualPage page, String yaml)
      throws IOException {
    if (isSuite(yaml)) {
      plan(page, List.of("check", write("block.yaml", wholeSuite(yaml))));
      assertThat(warnings.toString()).isEmpty();
    } else {
      String workload = write("block.yaml", wholeWorkload(yaml));
      plan(page, List.of("check", "--workload", workload, "--stores", ANY_STORES));
      assertThat(warnings.toString().lines()).allMatch(line -> line.contains("no model has"));
    }
  }

  @ParameterizedTest
  @MethodSource("csvBlocks")
  void csvIsATrace(ManualPage page, String csv) throws IOException {
    plan(page, List.of("sample", "--workload", write("block.csv", csv)));
  }

  @ParameterizedTest
  @MethodSource("xmlBlocks")
  void xmlIsPartOfAnExampleThatIsBuilt(ManualPage page, String xml) throws IOException {
    String pom = Files.readString(ROOT.resolve("examples/build-gate/pom.xml"));

    assertThat(pom.replace("${storebench.version}", version).lines().map(String::strip))
        .containsSubsequence(xml.lines().map(String::strip).toList());
  }

  @ParameterizedTest
  @MethodSource("commands")
  void commandIsAccepted(ManualPage page, String line) throws IOException {
    List<String> words = ManualPage.words(line.replace("$I", "1"));
    String program = words.get(0);
    List<String> arguments = words.subList(1, words.size());

    if (program.matches("(\\./)?storebench")) {
      plan(page, arguments);
    } else if (program.equals("mvn")) {
      checkMaven(page, arguments);
    } else if (program.equals("java")) {
      assertThat(found("(dev\\.storebench\\.\\S+)", line))
          .map(name -> ROOT.resolve("benchmarks/src/main/java/" + name.replace('.', '/') + ".java"))
          .allMatch(Files::exists);
    } else if (!OTHERS_PROGRAMS.contains(program)) {
      assertThat(ROOT.resolve(program)).isRegularFile().isExecutable();
    }
    assertThat(found(" -(?:f|pl) (\\S+)", line)).map(ROOT::resolve).allMatch(Files::exists);
  }

  /** Within a sentence a command may lack its arguments, or have a placeholder for one. */
  @ParameterizedTest
  @MethodSource("pages")
  void commandsInSentencesExistAndHaveTheirFlags(ManualPage page) {
    Map<String, CommandLine> commands = new Main(shell).commands().getSubcommands();
    for (String line : found("`(?:\\./)?storebench ([a-z][^`]*)`", page.prose())) {
      String name = ManualPage.words(line).get(0);
      assertThat(commands).containsKey(name);
      assertThat(requireNonNull(commands.get(name)).getCommandSpec().optionsMap().keySet())
          .containsAll(found(" (--[\\w-]+)", line));
      assertThat(BuiltInSuites.NAMES).containsAll(found("^run ([a-z][a-z-]*)(?: |$)", line));
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void artifactsHaveThisVersion(ManualPage page) {
    assertThat(found("storebench(?:-|-maven-plugin:)(\\d+\\.\\d+\\.\\d+(?:-\\w+)?)", page.text()))
        .allMatch(version::equals);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(ManualPage page) {
    assertThat(found("]\\((?!https?:)([^)]*)\\)", page.prose()))
        .allSatisfy(
            link -> {
              String[] parts = link.split("#", 2);
              Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
              assertThat(target).exists();
              if (parts.length == 2) {
                assertThat(ManualPage.of(target).anchors()).contains(parts[1]);
              }
            });
  }

  @Test
  void everyCommandIsInTheManual() {
    String manual = ManualPage.of(ROOT.resolve("docs/commands.md")).text();

    assertThat(new Main(shell).commands().getHelp().subcommands().keySet())
        .isNotEmpty()
        .isSubsetOf(found("(?m)^\\| \\[?`(\\w+)", manual));
  }

  /** Reads all that the command reads before it starts anything, but for run folders and jars. */
  private void plan(ManualPage page, List<String> words) throws IOException {
    found("\\$\\{(\\w+)}", page.text()).forEach(name -> environment.put(name, "secret"));
    List<String> arguments = new ArrayList<>();
    for (String word : words) {
      arguments.add(word.endsWith(".yaml") ? yamlFile(page, word) : withReadersFiles(word));
    }
    ParseResult parsed =
        new Main(shell).commands().parseArgs(arguments.toArray(String[]::new)).subcommand();
    CommandSpec command = parsed.commandSpec();
    Section flags = SuiteFlags.read(command, shell.yaml());
    Criteria.DEFAULT.overriddenBy(flags);
    SuiteGate.maxRegression(flags);
    new SuiteWorkloads(flags, shell.yaml());
    if (command.userObject() instanceof YcsbCommand ycsb) {
      YcsbJob.Kind kind = YcsbJob.Kind.valueOf(ycsb.kind.toUpperCase(Locale.ROOT));
      YcsbSettings settings = ycsb.arguments.settings(kind, ycsb.binding);
      new YcsbPlanner(ycsb.binding, settings, Adapters.installed())
          .plan(settings.job(kind, List.of()), flags);
    }
    for (CommandSpec mixin : command.mixins().values()) {
      if (mixin.userObject() instanceof SuiteArguments suite
          && (suite.suite != null || parsed.hasMatchedOption("--store"))
          && !parsed.hasMatchedOption(ExtraJars.FLAG)) {
        suite.planUngated(command, shell);
      }
    }
  }

  /** The plugin is built after this module, so its goals and properties come from its sources. */
  private void checkMaven(ManualPage page, List<String> words) throws IOException {
    String suite = "suite.yaml";
    List<String> flags = new ArrayList<>();
    for (String word : words) {
      if (word.startsWith("-Dstorebench.")) {
        String[] property = word.substring("-Dstorebench.".length()).split("=", 2);
        assertThat(found("property = \"storebench\\.([\\w-]+)", mojos)).contains(property[0]);
        if (property[0].equals("suite")) {
          suite = property[1];
        } else if (SuiteKey.keys().contains(property[0])) {
          flags.add("--" + property[0] + "=" + property[1]);
        }
      } else if (word.matches("(dev\\.)?storebench:.*")) {
        assertThat(word).matches("(storebench|dev.storebench:storebench-maven-plugin:[^:]+):\\w+");
        assertThat(found("@Mojo\\(\\s*name = \"(\\w+)", mojos))
            .contains(word.replaceAll(".*:", ""));
      }
    }
    flags.addAll(0, List.of("check", suite));
    plan(page, flags);
  }

  /**
   * The file itself if there is one, else the page's block that starts with its name as a comment,
   * else the page's first suite.
   */
  private String yamlFile(ManualPage page, String name) throws IOException {
    if (Files.exists(ROOT.resolve(name))) {
      return ROOT.resolve(name).toString();
    }
    return write(
        "named.yaml",
        Stream.concat(
                page.blocks("yaml").filter(yaml -> yaml.startsWith("# " + name + "\n")),
                page.blocks("yaml").filter(ManualTest::isSuite).map(ManualTest::wholeSuite))
            .findFirst()
            .orElse(ANY_SUITE));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), withReadersFiles(text)).toString();
  }

  private static String withReadersFiles(String text) {
    return text.replaceAll("(?<![\\w/])\\w[\\w.]*\\.(csv|zst)\\b", reader + "/trace.csv")
        .replaceAll("csv: [^,}]+", "csv: " + reader + "/table.csv")
        .replaceAll("ca: [^,}]+", "ca: " + reader + "/ca.pem")
        .replaceAll("home: [^,}]+", "home: " + reader);
  }

  private static boolean isSuite(String yaml) {
    return SuiteKey.keys().containsAll(found(TOP_KEY, yaml));
  }

  private static String wholeSuite(String yaml) {
    return yaml
        + (found(TOP_KEY, yaml).contains("stores") ? "" : "stores: [sqlite]\n")
        + (found(TOP_KEY, yaml).contains("rate") ? "" : "rate: 100\n");
  }

  /** Puts parameters alone, or one block of a model, into a workload. */
  private static String wholeWorkload(String yaml) {
    List<String> keys = found(TOP_KEY, yaml);
    if (keys.contains("mix")) {
      return yaml;
    }
    if (keys.contains("parameters")) {
      return yaml + "mix: {read: 1}\nmodels: {any: {sql: {read: SELECT 1}}}\n";
    }
    List<String> rows = found("\\bas: (\\w+)", yaml);
    return "parameters: {%s}\nmix: {%s}\nmodels:\n  any:\n%s"
        .formatted(
            found("\\W:(\\w+)", yaml).stream()
                .distinct()
                .filter(name -> !rows.contains(name))
                .map(name -> name + ": sequence")
                .collect(joining(", ")),
            found("(?m)^  (?!setup:)([\\w-]+):", yaml).stream()
                .map(operation -> operation + ": 1")
                .collect(joining(", ")),
            yaml.indent(4));
  }

  /** The first group of each match. */
  private static List<String> found(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  static List<ManualPage> pages() throws IOException {
    return ManualPage.all();
  }

  static Stream<Arguments> commands() throws IOException {
    return onEachPage(ManualPage::commands);
  }

  static Stream<Arguments> yamlBlocks() throws IOException {
    return onEachPage(page -> page.blocks("yaml"));
  }

  static Stream<Arguments> csvBlocks() throws IOException {
    return onEachPage(page -> page.blocks("csv"));
  }

  static Stream<Arguments> xmlBlocks() throws IOException {
    return onEachPage(page -> page.blocks("xml"));
  }

  private static Stream<Arguments> onEachPage(Function<ManualPage, Stream<String>> parts)
      throws IOException {
    return pages().stream()
        .flatMap(page -> parts.apply(page).map(part -> Arguments.of(page, part)));
  }
}
