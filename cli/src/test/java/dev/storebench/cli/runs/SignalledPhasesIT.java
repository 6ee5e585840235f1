package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.storebench.config.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Ctrl-C, SIGTERM and SIGKILL, while a trial is held in each of its phases. */
class SignalledPhasesIT {
  private static final String RESTARTED =
      "{type: troubled, faults: [{at: 1s, do: kill, for: 100ms}]}";
  private static final String OWN =
      "{url: 'troubled://own', faults: [{at: 1s, do: command, run: %s, undo: '%s'}]}";

  /** A phase, a store that has it, and the adapter's call that holds the trial there. */
  enum Stage {
    STARTING(RESTARTED, "open"),
    LOADING(RESTARTED, "load"),
    SETTLING("troubled", "settle"),
    WARMING_UP(RESTARTED, "update"),
    MEASURING(OWN.formatted("touch on waiting", "rm on"), "none"),
    HEALING(
        OWN.formatted(
            "touch on", "rm on && touch waiting && while test -e waiting; do sleep 0.05; done"),
        "none"),
    VERIFYING(OWN.formatted("touch on", "rm on"), "strongest"),
    RESTORING("{type: troubled, faults: [{at: 1s, do: backup}]}", "restore"),
    STOPPING(OWN.formatted("touch on", "rm on"), "remove");

    private final String store;
    private final String call;

    Stage(String store, String call) {
      this.store = store;
      this.call = call;
    }
  }

  enum Signal {
    INT(130),
    TERM(143),
    KILL(137);

    private final int status;

    Signal(int status) {
      this.status = status;
    }
  }

  @TempDir Path home;

  /** Each phase with one signal, and the signals in turn. */
  static Stream<Arguments> some() {
    return pairs(true);
  }

  static Stream<Arguments> others() {
    return pairs(false);
  }

  @ParameterizedTest
  @MethodSource("some")
  void signalSavesTheFinishedTrialAndLeavesNothing(Stage stage, Signal signal) throws Exception {
    Path waiting = home.resolve(TroubledAdapter.WAITING);
    try (Launched run =
        SecondTrial.start(
            home,
            stage.store,
            TroubledAdapter.environment(home, stage.call, TroubledAdapter.Deed.WAIT))) {
      Pattern reached = Pattern.compile("(?s)Trial 2 .*  " + Names.of(stage).replace('-', ' '));
      Launched.await(
          "the phase", () -> Files.exists(waiting) && reached.matcher(run.output()).find());
      List<ProcessHandle> processes = run.descendants();
      if (signal == Signal.INT) {
        run.signalGroup("INT");
      } else {
        run.signal(signal.name());
      }
      if (signal != Signal.KILL) {
        run.awaitLine("Interrupted.");
      }
      Files.delete(waiting);
      assertThat(run.status()).isEqualTo(signal.status);
      run.leavesNothingOf(processes);
      assertThat(home.resolve("on")).doesNotExist();
      if (signal != Signal.KILL) {
        assertInterrupted(run.exits(signal.status));
        assertThat(run.output()).contains("To finish it: storebench run --resume run");
        return;
      }
    }
    try (Launched report = Launched.command(home, "report", "run")) {
      assertInterrupted(report.exits(3));
    }
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("others")
  void soDoTheOtherSignals(Stage stage, Signal signal) throws Exception {
    signalSavesTheFinishedTrialAndLeavesNothing(stage, signal);
  }

  private static void assertInterrupted(JsonNode result) {
    assertThat(result.get("status").asText()).isEqualTo("interrupted");
    SecondTrial.assertTheFirstIsWhole(result);
  }

  private static Stream<Arguments> pairs(boolean inTurn) {
    return Stream.of(Stage.values())
        .flatMap(
            stage ->
                Stream.of(Signal.values())
                    .filter(signal -> (stage.ordinal() % 3 == signal.ordinal()) == inTurn)
                    .map(signal -> Arguments.of(stage, signal)));
  }
}
