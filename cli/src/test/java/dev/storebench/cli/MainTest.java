package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.engine.plan.SuiteKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"run", "check", "doctor", "report", "sample", "init"})
  void helpShowsExamples(String command) {
    Session help = Session.of(command, "--help");

    assertThat(help.exitCode()).isZero();
    assertThat(help.out()).contains("Examples:", "  storebench " + command);
    assertThat(Session.of("--help").out()).contains("  " + command + " ");
  }

  @Test
  void everySuiteKeyIsAFlagAndIsInTheManual() throws IOException {
    String help = Session.of("run", "--help").out();
    String manual = Files.readString(Path.of("../docs/suites.md"));

    assertThat(SuiteKey.keys())
        .allSatisfy(key -> assertThat(help).containsPattern("--" + key + "[=\\[]"))
        .allSatisfy(key -> assertThat(manual).contains("| `" + key + "` |"));
  }

  @Test
  void theVersionGoesToStdout() {
    assertThat(Session.of("--version").out()).startsWith("storebench ").hasLineCount(1);
  }

  @Test
  void withNoCommandTheUsageIsAnError() {
    Session session = Session.of();

    assertThat(session.exitCode()).isEqualTo(2);
    assertThat(session.err()).contains("Usage:", "storebench run quickstart");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rnu                                         | Unmatched argument
          --debug                                     | Missing required subcommand
          run                                         | name a suite or a store
          run quikstart                               | Did you mean "quickstart"?
          run nowhere/suite.yaml                      | there is no such file
          check quickstart --durration 5s             | --duration
          check quickstart --duration 50              | --duration: duration cannot be "50"
          check quickstart --seed 1 --seed 2          | only once
          check quickstart --require p99=5ms          | write a block in braces
          check quickstart --password hunter2         | Unknown option: --password
          check quickstart --password=hunter2         | Unknown option: --password
          check quickstart redis://:hunter2@localhost | redis://:***@localhost
          check redis://:hunter2@localhost            | --store
          check --store sqlite,rocksdb                | repeat --store
          sample --count many                         | --count: count cannot be "many"
          sample --workload ycsb-a --workload ycsb-b  | one workload
          report                                      | Missing required parameter
          list --jar nowhere.jar                      | there is no such jar
          --jar pom.xml list                          | cannot be read as a jar
          list --jar src                              | holds no jar
          run quickstart --as-baseline                | Add baseline: DIR
          run quickstart --as-baseline --baseline b   | three trials
          run quickstart --as-baseline --out b        | Remove --out
          report nowhere                              | there is no such folder
          """)
  void aBadCommandLineExitsWith2(String line, String message) {
    Session session = Session.of((Object[]) line.split(" "));

    assertThat(session.exitCode()).isEqualTo(2);
    assertThat(session.out()).isEmpty();
    assertThat(session.err()).contains(message).doesNotContain("\tat ", "hunter2");
  }

  @Test
  void debugAddsTheStackTraceBeforeOrAfterTheCommand() {
    assertThat(Session.of("--debug", "check").err()).contains("\tat dev.storebench");
    assertThat(Session.of("check", "--debug").err()).contains("\tat dev.storebench");
  }

  @Test
  void listNamesAllThatIsBuiltIn() {
    assertThat(Session.of("list").out())
        .contains("quickstart", "ycsb-a", "ycsb-f", "noop", "redis ", "rocksdb", "sqlite");
  }

  @Test
  void initWritesASuiteThatPassesTheCheck() {
    Path file = folder.resolve("new.yaml");

    assertThat(Session.of("init", file).exitCode()).isZero();
    Session check = Session.of("check", file);
    assertThat(check.err()).isEmpty();
    assertThat(check.exitCode()).isZero();
  }

  @Test
  void initPointsToASchemaBesideTheSuiteAndLeavesAnOlderOne() throws IOException {
    Path file = folder.resolve("new.yaml");
    Session.of("init", file);
    String pointer = Files.readAllLines(file).get(0);
    Path schema = folder.resolve(pointer.replace("# yaml-language-server: $schema=", ""));

    assertThat(schema)
        .content()
        .contains("max-in-flight")
        .isEqualTo(Session.of("init", "--schema").out());
    assertThat(Session.of("init", folder.resolve("second.yaml")).err()).isEmpty();
    Files.writeString(schema, "{}");
    assertThat(Session.of("init", folder.resolve("third.yaml")).err()).contains("init --schema");
    assertThat(schema).hasContent("{}");
  }

  @Test
  void initLeavesAFileThatExists() throws IOException {
    Path file = Files.writeString(folder.resolve("mine.yaml"), "my work");

    assertThat(Session.of("init", file).exitCode()).isEqualTo(2);
    assertThat(file).hasContent("my work");
  }
}
