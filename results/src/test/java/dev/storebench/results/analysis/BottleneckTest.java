package dev.storebench.results.analysis;

import static dev.storebench.results.analysis.MadeUse.MB;
import static dev.storebench.results.analysis.MadeUse.queued;
import static dev.storebench.results.analysis.MadeUse.server;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.model.Resources.Bottleneck;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.Outcome;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each rule in a scene that is made for it, and in the nearest scenes that are not. */
class BottleneckTest extends Scenes {
  private MadeUse use = new MadeUse(queued(0.002));

  @Test
  void storeThatKeepsUpHasNoneAndTheFiguresAreStillGiven() {
    use = new MadeUse(HEALTHY);
    use.harnessCores = 0.3;
    assertThat(found())
        .isEqualTo(
            new Bottleneck(
                null,
                "The median request did not queue for the store. This machine was 20% busy: of 4"
                    + " cores, the store used 0.5 cores, the harness 0.3 cores, and all else 0 cores."));
  }

  @Test
  void fullThreadCountsIfItIsMostOfItsNodeAndRequestsWait() {
    use.nodeCores = 1.1;
    use.threadCores = 0.95;
    assertThat(found().name()).isEqualTo("one thread");
    assertThat(found().evidence()).contains("node-1 ran 95%", "1.1 cores");
    use.nodeCores = 2.5;
    assertThat(found().name()).isNull();
    use.nodeCores = 1.1;
    use.trial.late(0.04);
    assertThat(found().name()).isNull();
    use.trial.late(0);
    use.threadCores = 0.7;
    assertThat(found().name()).isNull();
  }

  @Test
  void underAVaryingRateTheTimeBehindIsJudged() {
    use = new MadeUse((number, at, write) -> Answer.ok(0.001 + Math.max(0, at - 6) / 2));
    use.firstNode =
        at -> {
          Long millis = Math.round(1000 * (100 + 0.2 * at + 0.8 * Math.max(0, at - 6)));
          return new Meter(
              "node-1", millis, at < 1 || at > 10 ? millis : null, MB, 0L, 0L, null, null);
        };
    assertThat(found().name()).isNull();

    use.trial.shaped();
    assertThat(found().name()).isEqualTo("one thread");
    assertThat(found().evidence()).contains("to 10 s", "node-1 ran 100%");
  }

  @Test
  void fullCoresAreLaidToWhoeverUsedMostOfThem() {
    assertThat(withCores(3.4, 0.4, 0)).isEqualTo("store CPU");
    assertThat(withCores(0.4, 3.4, 0)).isEqualTo("harness CPU");
    assertThat(withCores(1.9, 1.9, 0)).isEqualTo("machine CPU");
    assertThat(withCores(0.5, 0.2, 3.2)).isEqualTo("machine CPU");
    assertThat(found().evidence()).contains("all else 3.2 cores");
    assertThat(withCores(2.8, 0.4, 0)).isNull();
    use.hosting = Hosting.IN_PROCESS;
    assertThat(withCores(3.8, 0, 0)).isEqualTo("machine CPU");
  }

  @Test
  void containersCoresAreFullThoughTheMachineIsIdle() {
    use.machineCores = 64;
    assertThat(withCores(3.4, 0.4, 0)).isEqualTo("store CPU");
    assertThat(withCores(1, 0.4, 30)).isNull();
  }

  @Test
  void syncsCountIfWritesWaitForThemAndTheyFillTheTime() {
    assertThat(withSyncs(0.002, "sync", 1.8)).isEqualTo("disk syncs");
    assertThat(found().evidence()).contains("takes 1.8 ms", "A write took 2 ms");
    assertThat(withSyncs(0.002, "async", 1.8)).isNull();
    assertThat(withSyncs(0.002, "sync", 0.5)).isNull();
    assertThat(withSyncs(0.001, "sync", 1.8)).isNull();
  }

  @Test
  void readsCountIfTheDataIsBeyondMemoryAndMostRequestsGoToDisk() {
    use.readBytes = 4_096_000;
    use.says(9, server("a", 90 * MB));
    assertThat(found().name()).isNull();
    use.says(10, server("a", 300 * MB));
    assertThat(found().name()).isEqualTo("disk reads");
    assertThat(found().evidence()).contains("3 times", "3.91 MiB from disk a second");
    use.readBytes = 100_000;
    assertThat(found().name()).isNull();
  }

  @Test
  void connectionsCountIfAllAreInUseWhileTheCoresAreNot() {
    use = new MadeUse(queued(0.0158));
    assertThat(found().name()).isEqualTo("connections");
    assertThat(found().evidence()).contains("Of 16 connections 15.8 were in use");
    assertThat(withCores(2.5, 0.2, 0)).isNull();
    use = new MadeUse(queued(0.01));
    assertThat(found().name()).isNull();
    assertThat(found().evidence()).startsWith("Requests waited");
    use = new MadeUse((number, at, write) -> Answer.ok(0.0158));
    assertThat(found().name()).isNull();
  }

  @Test
  void sharedMachineNeedsFullCoresThatBothWanted() {
    assertThat(shared(2.8, 1, 0)).isTrue();
    assertThat(use.result(folder).warnings().toString())
        .contains("same 4 cores for 100% of the time", "used 1 core, and the store 2.8 cores");
    assertThat(shared(2, 1, 0)).isFalse();
    assertThat(shared(3.8, 0.1, 0)).isFalse();
    assertThat(shared(0.1, 1, 2.8)).isFalse();
    use.hosting = Hosting.IN_PROCESS;
    assertThat(shared(2.8, 1, 0)).isFalse();
  }

  @Test
  void serverGivenByUrlSharesTheMachineOnlyIfItIsOnIt() {
    use.hosting = Hosting.URL;
    use.says(5, server("db.example:5432", MB));
    assertThat(shared(0, 1, 2.8)).isFalse();
    use.accounts.clear();
    use.says(5, server("127.0.0.1:5432", MB));
    assertThat(shared(0, 1, 2.8)).isTrue();
  }

  private Bottleneck found() {
    return use.result(folder).resources().bottleneck();
  }

  private String withCores(double node, double harness, double others) {
    use.nodeCores = node;
    use.harnessCores = harness;
    use.otherCores = others;
    return found().name();
  }

  private boolean shared(double node, double harness, double others) {
    withCores(node, harness, others);
    return codes(use.result(folder)).contains("shared-machine");
  }

  private String withSyncs(double writeS, String durability, double syncMs) {
    use = new MadeUse((number, at, write) -> new Answer(Outcome.OK, 0.05, write ? writeS : 1e-4));
    use.trial
        .event(new TrialEvent.Described("s", "d", durability, 1, null, "p", List.of()))
        .event(new TrialEvent.SyncCost(50, MadeTrial.nanos(syncMs / 1000), 0, "ext4"));
    return found().name();
  }
}
