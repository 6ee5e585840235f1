package dev.storebench.results.analysis;

import static dev.storebench.results.analysis.MadeUse.MB;
import static dev.storebench.results.analysis.MadeUse.server;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.storebench.config.InputException;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.Resources.User;
import dev.storebench.results.raw.Account.Server;
import dev.storebench.results.raw.Meter;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

class ResourcesTest extends Scenes {
  private static final Percentage EXACT = withinPercentage(0.1);

  private final MadeUse use = new MadeUse(HEALTHY);

  @Test
  void figuresAreSumsOverTheNodesAndLeaveOutTheHarness() {
    use.nodes = 2;
    use.says(-1, server("a", 1_500_000L), server("b", 1_500_000L))
        .says(10.01, server("a", 20 * MB), server("b", 30 * MB));
    Resources found = resources();

    assertThat(found.cpuPerRequestMs()).isCloseTo(1, EXACT);
    assertThat(found.writeAmplification()).isCloseTo(6, EXACT);
    assertThat(found.diskBytes()).isEqualTo(50 * MB);
    assertThat(found.memoryBytes()).isEqualTo(120 * MB);
    assertThat(found.bytesPerRecord()).isEqualTo(3000);
    assertThat(found.dataToMemory()).isEqualTo(0.25);
    assertThat(found.users())
        .extracting(User::name)
        .containsExactly("harness", "node-1", "node-2", "loopback of the whole machine");
    assertThat(found.users().get(0).usage().cpuCores()).isCloseTo(0.2, EXACT);
    assertThat(found.users().get(1).usage().networkInBytesPerS()).isNull();
    assertThat(found.users().get(3).usage().networkInBytesPerS()).isCloseTo(5000, EXACT);
  }

  @Test
  void underFaultsFiguresAreTheBaselinesWithTheProbesAndPointsGoOn() {
    use.trial.fault(4);
    use.probeRequests = 250;
    use.probeBytes = 50_000;
    use.firstNode =
        atS -> {
          double s = Math.min(atS, 4.002) + 1;
          long memory = atS < 5 ? MB : 0;
          return new Meter(
              "node-1", Math.round(500 * s), null, memory, 0L, Math.round(3e5 * s), null, null);
        };
    use.says(4.01, server("a", MB)).says(4.2, server("a", null)).says(10.01, server("a", 9 * MB));
    Resources found = resources();

    assertThat(found.cpuPerRequestMs()).isCloseTo(0.4, EXACT);
    assertThat(found.writeAmplification()).isCloseTo(2, EXACT);
    assertThat(found.diskBytes()).isEqualTo(MB);
    assertThat(found.users().get(1).points())
        .extracting(point -> Math.round(point.usage().cpuCores() * 100))
        .containsExactly(50L, 50L, 50L, 50L, 0L, 0L, 0L, 0L, 0L, 0L);
  }

  @Test
  void silentOrUnlistedNodeGivesNoTotalRatherThanALowOne() {
    use.nodes = 2;
    assertThat(use.says(10, server("a", MB), server("b", null)).result(folder).resources())
        .matches(found -> found.diskBytes() == null && found.dataToMemory() == null);
    use.accounts.clear();
    assertThat(use.says(10, server("a", MB)).result(folder).resources().diskBytes()).isNull();
  }

  @Test
  void spacePerRecordIsNullForDataThatIsUnflushedSharedOrKept() {
    assertThat(use.says(-1, server("a", 4096L)).result(folder).resources())
        .matches(found -> found.bytesPerRecord() == null)
        .matches(found -> found.notes().toString().contains("not all were on disk"));
    use.accounts.clear();
    use.says(-1, new Server(server("a", null).meter(), 2 * MB, null, null, true, ""));
    assertThat(resources().bytesPerRecord()).isNull();
    use.accounts.clear();
    use.says(-1, server("a", 2 * MB));
    assertThat(resources().bytesPerRecord()).isNotNull();
    use.trial.event(new TrialEvent.Kept("kept", 5, 5));
    assertThat(resources().bytesPerRecord()).isNull();
  }

  @Test
  void serverGivenByUrlIsTakenAtItsWordAndARestartIsNoNegativeRate() {
    use.hosting = Hosting.URL;
    for (int s = 0; s <= 10; s++) {
      long since = s < 6 ? s + 50 : s - 6;
      Meter meter = new Meter("db:1", 250 * since, null, 7 * MB, null, null, 900 * since, 0L);
      use.says(s, new Server(meter, null, 8 * MB, 4 * MB, true, "Its word."));
    }
    Resources found = resources();

    assertThat(found.cpuPerRequestMs()).isCloseTo(0.25, EXACT);
    assertThat(found.writeAmplification()).isNull();
    assertThat(found.memoryBytes()).isEqualTo(7 * MB);
    assertThat(found.dataToMemory()).isEqualTo(2);
    assertThat(found.users().get(1).usage().networkInBytesPerS()).isCloseTo(900, EXACT);
    assertThat(found.users().get(1).points().get(5).usage().cpuCores()).isNull();
    assertThat(found.notes()).contains("Its word.").anyMatch(n -> n.contains("whole server's"));
  }

  @Test
  void nodeOnLoopbackHasItsServersNetworkCount() {
    for (long s = 0; s <= 10; s += 5) {
      Meter meter = new Meter("node-1", null, null, null, null, null, 70 * s, 80 * s);
      use.says(s, new Server(meter, null, null, null, false, ""));
    }
    User node = resources().users().get(1);
    assertThat(node.usage().networkOutBytesPerS()).isCloseTo(80, EXACT);
    assertThat(node.points()).allMatch(p -> Math.round(p.usage().networkInBytesPerS()) == 70);
  }

  @Test
  void whatCannotBeCountedIsNullAndSaysWhy() {
    use.nodeCores = 0.005;
    use.writtenBytes = 0;
    use.trial.event(new TrialEvent.SyncCost(5, 1, 1, "tmpfs"));
    Resources found = resources();
    assertThat(found.cpuPerRequestMs()).isNull();
    assertThat(found.writeAmplification()).isNull();
    assertThat(found.notes().toString()).contains("too little", "in memory", "did not say");
  }

  @Test
  void samplesOfHalfThePhaseGiveNoMean() {
    use.seconds = 5;
    assertThat(resources().cpuPerRequestMs()).isNull();
  }

  @Test
  void embeddedStoresFiguresSayThatTheyIncludeTheHarness() {
    use.hosting = Hosting.IN_PROCESS;
    assertThat(resources().users().get(1).name()).isEqualTo("node-1 with the load");
    assertThat(resources().notes().get(0)).contains("include the harness's share");
    use.pacingCores = 0.3;
    assertThat(resources().cpuPerRequestMs()).isCloseTo(0.2, EXACT);
  }

  @Test
  void processThatIsChargedMoreThanTheDisksTookGetsTheDisksFigure() {
    use.trial.event(new TrialEvent.SyncCost(5, 1, 1, "ext4"));
    use.diskBytes = 900_000L;
    assertThat(resources().writeAmplification()).isCloseTo(3, EXACT);
    use.diskBytes = 100_000L;
    use.dirtyBytes = 200_000;
    assertThat(resources().writeAmplification()).isCloseTo(3, EXACT);
    assertThat(resources().users().get(1).usage().diskWriteBytesPerS()).isNotNull();

    use.dirtyBytes = 0;
    assertThat(resources().writeAmplification()).isCloseTo(1, EXACT);
    assertThat(resources().users().get(1).usage().diskWriteBytesPerS()).isNull();
    use.trial.event(new TrialEvent.SyncCost(5, 1, 1, "nfs"));
    assertThat(resources().writeAmplification()).isCloseTo(3, EXACT);
  }

  @Test
  void dayOfSamplesGivesAtMost500PointsWithTheRightMean() {
    long day = MadeTrial.nanos(86_400);
    Track track = new Track("node", new Track.Window(day, day));
    for (long s = 0; s <= 86_400; s++) {
      track.add(MadeTrial.nanos(s), new Meter("", 300 * s, null, s, null, null, null, null));
    }
    assertThat(track.points(track))
        .hasSize(500)
        .allSatisfy(point -> assertThat(point.usage().cpuCores()).isCloseTo(0.3, EXACT));
    assertThat(track.peakMemory()).isEqualTo(86_400);
  }

  @Test
  void missingFileMeansNoResourcesACutLineIsPassedOverAndDamageIsNamed() throws IOException {
    TrialFolder trial = use.write(folder);
    Path file = trial.path().resolve("resources.jsonl");
    List<String> lines = Files.readAllLines(file);
    Files.writeString(file, "{\"atNanos\":11", StandardOpenOption.APPEND);
    assertThat(MadeUse.analyse(trial).resources().cpuPerRequestMs()).isCloseTo(0.5, EXACT);

    String nullNode = lines.get(2).replaceAll("\"nodes\":.*", "\"nodes\":[null]}");
    for (String bad :
        List.of(
            "{]",
            "{\"atNanos\":5000000000}",
            lines.get(0),
            nullNode,
            lines.get(2).replace("\"harness\",", "\"harness\",-"))) {
      Files.write(file, List.of(lines.get(0), lines.get(1), bad));
      assertThatThrownBy(() -> MadeUse.analyse(trial))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("resources.jsonl:3", "damaged");
    }
    Files.delete(file);
    assertThat(MadeUse.analyse(trial).resources()).isNull();
  }

  private Resources resources() {
    return use.result(folder).resources();
  }
}
