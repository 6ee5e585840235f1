package dev.storebench.faults.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.faults.Eventually;
import dev.storebench.faults.ShellRecipe;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Aim;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.FaultKind;
import dev.storebench.faults.plan.ShellCommand;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 50, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultRunnerTest extends Heard {
  private static final Duration SOON = Duration.ofMillis(50);
  private static final String SERVES_ONCE = "[ -e pid ] && exec sleep 100; " + ShellRecipe.SERVE;

  @TempDir Path folder;
  private Host host;
  private @Nullable Cluster cluster;
  private Duration patience = Duration.ofSeconds(60);

  @BeforeEach
  void open() throws IOException {
    host = Host.open(folder);
  }

  @AfterEach
  void close() {
    host.close();
  }

  @ParameterizedTest
  @EnumSource(names = {"KILL", "STOP", "PAUSE"})
  void faultStrikesNoSoonerThanDueLastsItsTimeAndIsUndone(FaultKind kind) throws Exception {
    host(ShellRecipe.SERVE);
    long before = pid();
    FaultRunner runner = run(fault(SOON, kind, Aim.PRIMARY, SOON.multipliedBy(2)));
    await("back 0");
    runner.finish();
    assertThat(events).containsExactly("struck 0 [shell-1]", "healed 0", "back 0");
    Duration struck = times.get("struck 0 [shell-1]");
    assertThat(struck).isGreaterThanOrEqualTo(SOON);
    assertThat(times.get("healed 0").minus(struck)).isGreaterThanOrEqualTo(SOON.multipliedBy(2));
    assertThat(pid() == before).isEqualTo(kind == FaultKind.PAUSE);
    Eventually.holds("runs", () -> Eventually.state(pid()).matches("[RS].*"));
    assertThat(cluster.unaskedDeath()).isEmpty();
  }

  @Test
  void pauseHoldsUntilTheFinishWhichCancelsLaterFaults() throws Exception {
    host(ShellRecipe.SERVE);
    FaultRunner runner =
        run(
            fault(SOON, FaultKind.PAUSE, Aim.PRIMARY, null),
            command(Duration.ofHours(1), null, "touch ran", null));
    await("struck 0 [shell-1]");
    assertThat(Eventually.state(pid())).startsWith("T");
    Thread.currentThread().interrupt();
    runner.finish();
    runner.finish();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(events).containsExactly("struck 0 [shell-1]", "healed 0", "back 0");
  }

  @ParameterizedTest
  @EnumSource(names = {"KILL", "STOP", "PAUSE"})
  void faultOnADeadNodeFails(FaultKind kind) throws Exception {
    host(ShellRecipe.SERVE);
    ProcessHandle.of(pid()).orElseThrow().destroy();
    Eventually.holds("dead", () -> cluster.unaskedDeath().isPresent());
    FaultRunner runner = run(fault(SOON, kind, Aim.PRIMARY, SOON));
    await("failed 0");
    runner.finish();
    assertThat(events).containsExactly("failed 0");
    assertThat(causes.get(0)).contains("exited on its own with status 143");
  }

  @Test
  void nodeThatIgnoresAStopIsKilledRestartedAndReported() throws Exception {
    patience = Duration.ofMillis(200);
    host("trap '' TERM; " + ShellRecipe.SERVE);
    FaultRunner runner = run(fault(SOON, FaultKind.STOP, Aim.PRIMARY, SOON));
    await("back 0");
    runner.finish();
    assertThat(events).containsExactly("struck 0 [shell-1]", "failed 0", "healed 0", "back 0");
    assertThat(causes.get(0)).contains("so it was killed");
  }

  @Test
  void nodeThatNeverReturnsHoldsUpNeitherTheNextFaultNorTheFinish() throws Exception {
    patience = Duration.ofMillis(200);
    host(SERVES_ONCE);
    FaultRunner runner =
        run(
            fault(SOON, FaultKind.KILL, Aim.PRIMARY, SOON),
            fault(SOON.multipliedBy(3), FaultKind.KILL, Aim.PRIMARY, SOON));
    await("healed 1");
    runner.finish();
    assertThat(events)
        .containsExactly(
            "struck 0 [shell-1]", "healed 0", "struck 1 [shell-1]", "healed 1", "failed 1");
    assertThat(causes.get(0)).contains("still did not serve");
  }

  @Test
  void nodeThatDiesOnItsRestartFailsTheFaultWithItsLog() throws Exception {
    host("[ -e pid ] && echo corrupt && exit 2; " + ShellRecipe.SERVE);
    FaultRunner runner = run(fault(SOON, FaultKind.KILL, Aim.PRIMARY, SOON));
    await("failed 0");
    runner.finish();
    assertThat(causes).singleElement().asString().contains("status 2", "corrupt");
  }

  @Test
  void abandonDoesNotWaitForTheNode() throws Exception {
    host(SERVES_ONCE);
    FaultRunner runner = run(fault(SOON, FaultKind.KILL, Aim.PRIMARY, null));
    await("struck 0 [shell-1]");
    runner.abandon();
    assertThat(events).containsExactly("struck 0 [shell-1]", "healed 0");
  }

  @Test
  void commandAndItsUndoRunOnceEachInTheSuitesFolder() throws Exception {
    FaultRunner runner = run(command(SOON, SOON, "echo run >> trace", "echo undo >> trace"));
    await("healed 0");
    runner.finish();
    host.close();
    assertThat(events).containsExactly("struck 0 []", "healed 0");
    assertThat(folder.resolve("trace")).hasContent("run\nundo");
  }

  @Test
  void failedCommandIsUndoneAndItsVariablesStayOutOfTheCause() throws Exception {
    FaultRunner runner = run(command(SOON, null, "./hunter2", "touch undone"));
    await("failed 0");
    runner.finish();
    assertThat(events).containsExactly("failed 0");
    assertThat(causes.get(0)).contains("status 127", "fault-1.log").doesNotContain("hunter2");
    assertThat(folder.resolve("undone")).exists();
  }

  @Test
  void faultThatWasDueButNeverStruckIsNotDroppedSilently() {
    List<Fault> faults = List.of(command(SOON, null, "touch ran", null));
    FaultRunner runner = new FaultRunner(faults, null, 1, host, folder, this);
    runner.finish();
    runner.start(System.nanoTime() - Duration.ofMinutes(1).toNanos());
    runner.finish();
    assertThat(events).containsExactly("failed 0");
    assertThat(folder.resolve("ran")).doesNotExist();
  }

  @Test
  void failedUndoIsReported() throws Exception {
    FaultRunner runner = run(command(SOON, null, "true", "exit 5"));
    await("struck 0 []");
    runner.finish();
    assertThat(causes).singleElement().asString().startsWith("undo ").contains("status 5");
  }

  @Test
  void abandonKillsARunningCommandAndRunsItsUndo() throws Exception {
    FaultRunner runner = run(command(SOON, null, "echo $$ > pid; sleep 100", "touch undone"));
    long pid = Long.parseLong(Eventually.line(folder.resolve("pid")));
    runner.abandon();
    assertThat(Eventually.state(pid)).isEmpty();
    assertThat(folder.resolve("undone")).exists();
  }

  private void host(String script) throws Exception {
    cluster =
        Cluster.start(
            new ShellRecipe(script), Installation.NONE, StoreSettings.of("shell"), host, folder);
  }

  private long pid() throws IOException {
    return Long.parseLong(Files.readString(Path.of(cluster.url(), "pid")).strip());
  }

  private Fault command(Duration at, @Nullable Duration lasts, String run, @Nullable String undo) {
    ShellCommand undone = undo == null ? null : new ShellCommand(undo, "${UNDO}", folder);
    Commands commands =
        new Commands(new ShellCommand(run, "${RUN}", folder), undone, null, null, SOON);
    return fault(at, lasts, commands);
  }

  private FaultRunner run(Fault... faults) {
    FaultRunner runner = new FaultRunner(List.of(faults), cluster, 1, host, folder, this, patience);
    runner.start(System.nanoTime());
    return runner;
  }
}
