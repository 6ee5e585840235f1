package dev.storebench.results.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult.Verdict;
import dev.storebench.results.raw.TrialEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequirementsTest extends Scenes {
  @ParameterizedTest
  @CsvSource({
    "p99: 2ms, 0",
    "p99: 1ms, 1",
    "throughput: 490, 0",
    "throughput: 501, 1",
    "read: {p99: 2ms}, 0",
    "Read: {p99: 1ms}, 1",
    "update: {throughput: 245}, 0",
    "update: {throughput: 251}, 1",
    "recovery: 2s, 0",
    "recovery: 1.9s, 1",
    "lost: 7, 0",
    "lost: 6, 1"
  })
  void eachRequirementPassesAndMisses(String requirement, int exitCode) {
    MadeTrial made = new MadeTrial(500, 9, down(2, 4)).fault(2).event(probe(800, 7L));

    assertThat(run("require: {" + requirement + "}", made).exitCode()).isEqualTo(exitCode);
  }

  @Test
  void slowOperationMissesItsOwnRequirementAlone() {
    MadeTrial made =
        new MadeTrial(1000, 1, (number, at, write) -> MadeTrial.Answer.ok(write ? 0.1 : 0.001))
            .writeEvery(200);

    assertThat(
            trial(
                    "require: {p99: 2ms, read: {p99: 2ms}, update: {p99: 50ms}, scan: {p99: 1us}}",
                    made)
                .requirements())
        .extracting(Verdict::requirement, Verdict::met)
        .containsExactly(tuple("p99", true), tuple("read.p99", true), tuple("update.p99", false));
  }

  @Test
  void operationThatNeverFellDueMisses() {
    assertThat(
            run("require: {read: {p99: 1s}}", new MadeTrial(100, 1, HEALTHY).writeEvery(1))
                .exitCode())
        .isOne();
  }

  @Test
  void aMissedSloIsAFindingAndNoError() {
    RunResult run = run("slo: 10us", new MadeTrial(100, 1, HEALTHY));

    assertThat(run.trials().get(0).sloMet()).isFalse();
    assertThat(run.exitCode()).isZero();
  }

  @Test
  void anUnmetP99Misses() {
    assertThat(trial("require: {p99: 1h}", new MadeTrial(100, 1, down(0, 0.05))).requirements())
        .singleElement()
        .matches(verdict -> !verdict.met() && verdict.message().contains("5% of requests"));
  }

  @Test
  void lossesAreStatedAsSamples() {
    assertThat(lost(probe(8570, 3L), new TrialEvent.LoadedVerified(1000, 0L)).message())
        .contains("3 of 8,570 probe writes and 0 of 1,000 loaded records");
  }

  @Test
  void whatWasNotVerifiedNeverPasses() {
    assertThat(lost(probe(100, 0L), new TrialEvent.LoadedVerified(10, 0L)).met()).isTrue();
    assertThat(
            List.of(
                lost(),
                lost(probe(100, null)),
                lost(probe(0, 0L)),
                lost(new TrialEvent.LoadedVerified(0, 0L)),
                lost(probe(100, 0L), new TrialEvent.LoadedVerified(10, null))))
        .noneMatch(Verdict::met)
        .allMatch(verdict -> verdict.message().contains("not verified"));
  }

  @Test
  void whatCouldNotBeMeasuredExitsThree() {
    assertThat(run("", new MadeTrial(100, 1, down(0, 1))).exitCode()).isEqualTo(3);
    assertThat(run("", new MadeTrial(100, 2, HEALTHY).killedAt(1)).exitCode()).isEqualTo(3);
    assertThat(run("").exitCode()).isEqualTo(3);
  }

  private Verdict lost(TrialEvent... events) {
    MadeTrial made = new MadeTrial(10, 1, HEALTHY);
    List.of(events).forEach(made::event);
    return trial("require: {lost: 0}", made).requirements().get(0);
  }

  private static TrialEvent probe(long acknowledged, Long lost) {
    return new TrialEvent.ProbeVerified(100, acknowledged, lost, null, null, 0);
  }
}
