package dev.storebench.faults.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.faults.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class HostTest {
  private static final Duration PATIENT = Duration.ofSeconds(30);
  private static final String FAMILY = "sleep 100 & echo $! > grandchild; wait";
  private static final String OTHER_GROUP =
      "set -m; sleep 100 & echo $! > grandchild; set +m; wait";

  @TempDir Path folder;
  private Host host;

  @BeforeEach
  void open() throws IOException {
    host = Host.open(folder.resolve("it's $odd *"));
  }

  @AfterEach
  void close() {
    host.close();
  }

  private Child start(String... command) throws IOException {
    return host.start(List.of(command), Map.of("WORD", "a b"), folder, folder.resolve("log"));
  }

  private long grandchild() throws Exception {
    return Long.parseLong(Eventually.line(folder.resolve("grandchild")));
  }

  @Test
  void childGetsItsArgumentsEnvironmentAndFolderAndBothStreamsAreAppended() throws Exception {
    Files.writeString(folder.resolve("log"), "earlier\n");
    String script = "echo \"$$|$WORD|$1|$2|\"; cat; pwd -P >&2; exit 7";
    Child child = start("sh", "-c", script, "sh", "$(x) *", "");
    assertThat(child.awaitExit(PATIENT)).isTrue();
    assertThat(child.exitStatus()).hasValue(7);
    assertThat(child.lastLines())
        .isEqualTo("earlier\n" + child.pid() + "|a b|$(x) *||\n" + folder.toRealPath());
  }

  @Test
  void onlyWindowsIsTurnedAway() {
    assertThat(Host.whyNot("Windows 11").orElseThrow()).contains("WSL");
    assertThat(Host.whyNot("Mac OS X")).isEmpty();
    assertThat(Host.whyNot("Darwin")).isEmpty();
  }

  @Test
  void aDataFolderTooDeepForASocketIsRefusedWithTheRemedy() {
    Path deep = folder.resolve("d".repeat(70));
    assertThatThrownBy(() -> Host.openForSockets(deep)).hasMessageContaining("STOREBENCH_DATA");
    assertThat(deep).doesNotExist();
  }

  @Test
  void lastLinesOfALongLogAreItsLastTwenty() throws Exception {
    Child child = start("seq", "5000");
    child.awaitExit(PATIENT);
    assertThat(child.lastLines()).startsWith("4981\n").endsWith("\n5000");
  }

  @Test
  void missingProgramExitsWith127AndIsNamed() throws Exception {
    Child child = start("no-such-program");
    child.awaitExit(PATIENT);
    assertThat(child.exitStatus()).hasValue(127);
    assertThat(child.lastLines()).contains("no-such-program");
  }

  @ParameterizedTest
  @ValueSource(strings = {FAMILY, OTHER_GROUP})
  void signalsTakeTheChildsOwnChildrenInAnyGroup(String script) throws Exception {
    Child child = start("bash", "-c", script);
    long grandchild = grandchild();
    assertThat(child.frozen()).isFalse();

    child.freeze();
    Eventually.holds("frozen", () -> child.frozen() && Eventually.state(grandchild).contains("T"));
    assertThat(child.awaitExit(Duration.ofMillis(50))).isFalse();

    child.thaw();
    Eventually.holds("runs", () -> !child.frozen() && !Eventually.state(grandchild).contains("T"));

    child.kill();
    assertThat(child.awaitExit(PATIENT)).isTrue();
    assertThat(child.exitStatus()).hasValue(Child.KILLED);
    Eventually.gone(grandchild);
    assertThat(child.lastLines()).isEmpty();
    assertThat(host.scratch()).exists();
  }

  @Test
  void childIsNotFrozenWhileADescendantRuns() throws Exception {
    Child child = start("bash", "-c", OTHER_GROUP);
    long grandchild = grandchild();
    new ProcessBuilder("bash", "-c", "kill -s STOP " + child.pid()).start().waitFor();
    Eventually.holds("stopped", () -> Eventually.state(child.pid()).startsWith("T"));
    assertThat(child.frozen()).isFalse();
    host.close();
    assertThat(Eventually.state(grandchild)).matches("|Z.*");
  }

  @Test
  void killLeavesNobodyOfAChildThatKeepsForking() throws Exception {
    String script = "set -m; for i in $(seq 300); do sleep 100 & echo $! >> all; done; wait";
    Child child = start("bash", "-c", script);
    Eventually.line(folder.resolve("all"));
    child.kill();
    assertThat(child.awaitExit(PATIENT)).isTrue();
    for (String pid : Files.readAllLines(folder.resolve("all"))) {
      assertThat(Eventually.state(Long.parseLong(pid))).matches("|Z.*");
    }
  }

  @Test
  void frozenDescendantsEndWhenSomebodyElseKillsTheChild() throws Exception {
    // Ignoring SIGHUP, it outlasts what the system sends to a stopped group that loses its parent.
    Child child = start("bash", "-c", "trap '' HUP; " + OTHER_GROUP);
    long grandchild = grandchild();
    child.freeze();
    Eventually.line(host.scratch().resolve("frozen-" + child.pid()));
    ProcessHandle.of(child.pid()).orElseThrow().destroyForcibly();
    Eventually.gone(grandchild);
  }

  @Test
  void terminateLetsTheChildEndItsOwnWay() throws Exception {
    Child child = start("sh", "-c", "trap 'exit 3' TERM; " + FAMILY);
    grandchild();
    child.terminate();
    child.awaitExit(PATIENT);
    assertThat(child.exitStatus()).hasValue(3);
  }

  @Test
  void whatAChildLeavesRunningEndsWithIt() throws Exception {
    start("sh", "-c", "sleep 100 & echo $! > grandchild");
    Eventually.gone(grandchild());
  }

  @Test
  void whatALooseChildLeavesRunningOutlivesTheHost() throws Exception {
    List<String> command = List.of("sh", "-c", "sleep 100 & echo $! > grandchild");
    host.startLoose(command, Map.of(), folder, folder.resolve("log")).awaitExit(PATIENT);
    host.close();
    String state = Eventually.state(grandchild());
    ProcessHandle.of(grandchild()).ifPresent(ProcessHandle::destroyForcibly);
    assertThat(state).matches("[RSD].*");
  }

  @Test
  void closeEndsFrozenChildrenAndRemovesThePrivateScratchEvenWhenInterrupted() throws Exception {
    assertThat(Files.getPosixFilePermissions(host.scratch()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    Files.createDirectories(host.scratch().resolve("deep/data"));
    Child child = start("sleep", "100");
    child.freeze();
    Eventually.holds("frozen", child::frozen);

    Thread.currentThread().interrupt();
    host.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(Eventually.state(child.pid())).isEmpty();
    assertThat(host.scratch().getParent()).isEmptyDirectory();
    assertThatThrownBy(() -> start("true")).hasMessageContaining("the trial has ended");
  }

  @Test
  void deferredCommandRunsUnlessCancelled() throws Exception {
    host.defer(List.of("touch", "ran"), Map.of(), folder, folder.resolve("log"));
    host.defer(List.of("touch", "cancelled"), Map.of(), folder, folder.resolve("log")).cancel();
    host.close();
    assertThat(folder.resolve("ran")).exists();
    assertThat(folder.resolve("cancelled")).doesNotExist();
  }

  @Test
  void dataFolderThatCannotBeMadeNamesTheVariable() throws Exception {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> Host.open(file)).hasMessageContaining("Set STOREBENCH_DATA");
  }
}
