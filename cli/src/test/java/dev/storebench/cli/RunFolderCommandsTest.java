package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.config.Criteria;
import dev.storebench.results.folder.Environment;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.folder.RunHeader;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunFolderCommandsTest {
  @TempDir Path folder;

  @Test
  void defaultFoldersAreDistinctAndStayUnderTheirParent() {
    LocalDateTime time = LocalDateTime.of(2030, 1, 2, 3, 4, 5);

    assertThat(DefaultFolder.claim(folder, time, "../Crème <b>/"))
        .isEqualTo(folder.resolve("20300102-030405-creme-b"))
        .isEmptyDirectory();
    assertThat(DefaultFolder.claim(folder, time, "creme b"))
        .hasFileName("20300102-030405-creme-b-2");
    assertThat(DefaultFolder.claim(folder, time, "..")).hasFileName("20300102-030405-run");
  }

  @Test
  void runRefusesAFolderThatHoldsARun() {
    startRun();

    Session run = Session.of("run", "--store", "noop", "--out", folder);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("already holds a run");
    assertThat(RunFolder.open(folder).header().name()).isEqualTo("cut short");
  }

  @Test
  void missingBaselineSaysHowToRecordIt() {
    Session session =
        Session.of("check", "--store=noop", "--trials=3", "--baseline", folder.resolve("gone"));
    assertThat(session.err()).contains("no such folder", "--as-baseline");
  }

  @Test
  void newBaselineNeverReplacesTheOldOne() {
    startRun();
    Session run =
        Session.of("run", "--store=noop", "--trials=3", "--baseline", folder, "--as-baseline");
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("remove it first");
  }

  @Test
  void reportReadsARunThatNeverEnded() {
    startRun();

    Session report = Session.of("report", folder);

    assertThat(report.exitCode()).isEqualTo(3);
    assertThat(report.out()).contains("Report: " + folder.resolve("report.html"));
    assertThat(folder.resolve("result.json")).content().contains("\"interrupted\"");
  }

  @Test
  void reportCannotRequireARecoveryOfARunWithoutFaults() {
    startRun();

    Session report = Session.of("report", folder, "--require", "{recovery: 3s}");

    assertThat(report.exitCode()).isEqualTo(2);
    assertThat(report.err()).contains("this run had none");
    assertThat(folder.resolve("result.json")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"load", "clean"})
  void commandThatMeasuresNothingNeedsNoBaseline(String command) {
    Session session = Session.of(command, "--store", "noop", "--baseline", folder.resolve("gone"));

    assertThat(session.err()).contains("Add --store URL");
  }

  @Test
  void compareRefusesRunsThatShareNothing() {
    startRun();

    Session compare = Session.of("compare", folder, folder);

    assertThat(compare.exitCode()).isEqualTo(2);
    assertThat(compare.err()).contains("no store, workload and rate is in both runs");
  }

  @Test
  void reportRefusesOneRunTwiceAndNeverWritesOverAnother() {
    startRun();

    assertThat(Session.of("report", folder, folder.resolve(".")).err()).contains("named twice");
    assertThat(Session.of("report", folder, "--out", folder).err()).contains("already holds a run");
  }

  @Test
  void resumeNeedsTheSuiteWhereTheSavedOneLacksAPassword() {
    startRun(Map.of("stores", Map.of("url", "redis://localhost:1", "password", "***")));

    Session run = Session.of("run", "--resume", folder);

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("lacks its passwords");
  }

  private void startRun() {
    startRun(Map.of());
  }

  private void startRun(Map<String, Object> suite) {
    RunFolder.create(
        folder,
        new RunHeader(
            "cut short",
            "1",
            Instant.EPOCH,
            1,
            suite,
            Criteria.DEFAULT,
            Environment.current(),
            List.of()));
  }
}
