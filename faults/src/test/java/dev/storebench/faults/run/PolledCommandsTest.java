package dev.storebench.faults.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.faults.Eventually;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.plan.Commands;
import dev.storebench.faults.plan.Fault;
import dev.storebench.faults.plan.ShellCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 100, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PolledCommandsTest extends Heard {
  private static final Duration SOON = Duration.ofMillis(50);
  private static final Duration LONG = Duration.ofMinutes(1);

  @TempDir Path folder;
  private Host host;
  private long originNanos;

  @BeforeEach
  void open() throws IOException {
    host = Host.open(folder);
  }

  @AfterEach
  void close() {
    host.close();
  }

  @Test
  void strikeIsSeenAtTheLastTryThatSaidNo() throws Exception {
    FaultRunner runner = run(fault("test -e down || { echo >> no; false; }", "true", LONG));
    Eventually.holds("asked", () -> tries("no") >= 1);
    Duration stillUp = sinceOrigin();
    int soFar = tries("no");
    Eventually.holds("asked anew", () -> tries("no") >= soFar + 2);
    assertThat(events).isEmpty();
    Files.createFile(folder.resolve("down"));
    Duration down = sinceOrigin();
    await("back 0");
    runner.finish();

    assertThat(events).containsExactly("struck 0 []", "seen 0", "healed 0", "back 0");
    assertThat(times.get("struck 0 []")).isLessThan(stillUp);
    assertThat(times.get("seen 0")).isBetween(stillUp, down);
  }

  @Test
  void finishWaitsUntilTheStoreIsReady() throws Exception {
    FaultRunner runner = run(fault("true", "echo >> asked; [ $(wc -l < asked) = 3 ]", LONG));
    await("struck 0 []");
    runner.finish();

    assertThat(tries("asked")).isEqualTo(3);
    assertThat(events).endsWith("healed 0", "back 0");
  }

  @Test
  void commandThatNeverStrikesFailsAndIsUndone() throws Exception {
    FaultRunner runner = run(fault("false", "true", SOON));
    await("failed 0");
    runner.finish();

    assertThat(events).containsExactly("failed 0");
    assertThat(causes.get(0)).startsWith("struck-when \"false\" did not succeed within 50ms");
    assertThat(folder.resolve("undone")).exists();
  }

  @Test
  void readinessThatHangsFailsTheFaultAndHoldsBackTheNextTrial() throws Exception {
    Commands hanging = new Commands(command("true"), null, null, command("sleep 100"), SOON);
    Fault fault = fault(SOON, null, hanging);
    FaultRunner runner = run(fault);
    await("failed 0");
    runner.finish();

    assertThat(causes).singleElement().asString().startsWith("ready-when \"sleep 100\" did not");
    assertThatThrownBy(() -> Readiness.await(List.of(fault), host, folder))
        .hasMessageStartingWith("ready-when \"sleep 100\" did not succeed");
  }

  @Test
  void abandonDoesNotWaitForReadiness() throws Exception {
    FaultRunner runner = run(fault("true", "false", Duration.ofHours(1)));
    await("healed 0");
    runner.abandon();

    assertThat(events).containsExactly("struck 0 []", "seen 0", "healed 0");
  }

  private int tries(String file) throws IOException {
    return Files.exists(folder.resolve(file)) ? (int) Files.size(folder.resolve(file)) : 0;
  }

  private Duration sinceOrigin() {
    return Duration.ofNanos(System.nanoTime() - originNanos);
  }

  private Fault fault(String struckWhen, String readyWhen, Duration timeout) {
    Commands commands =
        new Commands(
            command("true"),
            command("touch undone"),
            command(struckWhen),
            command(readyWhen),
            timeout);
    return fault(SOON, SOON, commands);
  }

  private ShellCommand command(String line) {
    return new ShellCommand(line, line, folder);
  }

  private FaultRunner run(Fault fault) {
    FaultRunner runner = new FaultRunner(List.of(fault), null, 1, host, folder, this);
    originNanos = System.nanoTime();
    runner.start(originNanos);
    return runner;
  }
}
