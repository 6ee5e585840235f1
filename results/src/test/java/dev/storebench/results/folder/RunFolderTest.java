package dev.storebench.results.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.Criteria;
import dev.storebench.config.InputException;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.MadeTrial.Script;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.RunResult;
import dev.storebench.results.raw.Status;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.PlannedFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunFolderTest {
  private static final Script HEALTHY = (number, at, write) -> Answer.FAST;

  @TempDir Path folder;

  @Test
  void whatIsWrittenReadsBack() {
    Criteria criteria =
        new Criteria(
            Duration.ofMillis(20),
            new Criteria.Require(
                null,
                1900.0,
                null,
                0L,
                Map.of("read", new Criteria.OfOperation(Duration.ofMillis(2), 9.0))),
            Criteria.Recovery.DEFAULT);
    RunHeader header = MadeTrial.runHeader(Map.of("rate", 5), criteria);
    List<TrialEvent> events =
        List.of(
            new TrialEvent.Described(
                "s", "d", null, null, null, "é\n", List.of(new TrialEvent.Setting("a", null))),
            new TrialEvent.NodesBack(0, 5, 3L),
            new TrialEvent.Kept("storebench_kept_0", 5, 4),
            new TrialEvent.SyncCost(50, 1, 2, "ext4"),
            new TrialEvent.LoadedVerified(5_000_000_000L, null));
    RunFolder run = RunFolder.create(folder, header);
    MadeTrial made =
        new MadeTrial(10, 1, HEALTHY).planned(new PlannedFault("kill", 5, null)).killedAt(0);
    events.forEach(made::event);
    TrialFolder trial = made.writeTo(run);

    assertThat(RunFolder.open(folder).status()).isEqualTo(Status.INTERRUPTED);
    run.end(Status.FAILED);
    RunFolder read = RunFolder.open(folder);
    assertThat(read.status()).isEqualTo(Status.FAILED);
    assertThat(read.header()).isEqualTo(header);
    assertThat(read.trials().get(0).header()).isEqualTo(trial.header());
    assertThat(read.trials().get(0).events()).isEqualTo(events);
  }

  @Test
  void theSuiteReadsBackAsWritten() {
    String name = "a: #b \"c\"\n*d é";
    RunFolder.create(
        folder,
        MadeTrial.runHeader(Map.of("name", name, "records", 5_000_000_000L), Criteria.DEFAULT));
    Section suite =
        new YamlReader(Map.of())
            .read("suite", folder.resolve("suite.yaml"))
            .section("name", "records");

    assertThat(suite.get("name").map(Value::text)).contains(name);
    assertThat(suite.get("records").map(Value::text)).contains("5000000000");
  }

  @ParameterizedTest
  @CsvSource({"../../Up, 001-up", "データ, 001-store", "<b> & c, 001-b-c"})
  void aStoresNameStaysInsideTheFolder(String store, String name) {
    TrialFolder trial =
        new MadeTrial(10, 1, HEALTHY).store(store).writeTo(MadeTrial.newRun(folder));

    assertThat(trial.path()).isEqualTo(folder.resolve("trials").resolve(name));
    assertThat(trial.logs()).isDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run.json", "suite.yaml", "report.html", "summary.md"})
  void noFileIsOverwritten(String name) throws IOException {
    Path mine = Files.writeString(folder.resolve(name), "mine");

    assertThatThrownBy(() -> MadeTrial.newRun(folder)).isInstanceOf(InputException.class);
    assertThatThrownBy(() -> RunFolder.checkFree(mine.resolve("below")))
        .hasMessageContaining("is not a folder");
    assertThat(folder.toFile().list()).containsExactly(name);
    assertThat(mine).hasContent("mine");
  }

  @Test
  void standardToolsReadTheLogs() throws IOException {
    TrialFolder trial = new MadeTrial(100, 3, HEALTHY).writeTo(MadeTrial.newRun(folder));

    assertThat(histograms(trial.path().resolve("latency.hlog")))
        .containsExactly("null 100 at 0", "null 100 at 1000", "null 100 at 2000");
    assertThat(histograms(trial.path().resolve("tagged.hlog")))
        .hasSize(15)
        .contains("read.latency 50 at 0", "update.service-time 50 at 2000", "lateness 100 at 1000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"intervals.jsonl", "tagged.hlog", "slices.bin", "events.jsonl"})
  void aFileThatIsCutOffReadsToItsLastWholeInterval(String name) throws IOException {
    RunFolder run = MadeTrial.newRun(folder);
    Path file = new MadeTrial(2, 2, HEALTHY).writeTo(run).path().resolve(name);
    run.end(Status.COMPLETE);
    byte[] whole = Files.readAllBytes(file);
    List<Long> seen = new ArrayList<>();
    for (int length = 0; length < whole.length; length++) {
      boolean atLineEnd = whole[length] == '\n' || whole[Math.max(0, length - 1)] == '\n';
      if (!atLineEnd && length % 29 != 0) {
        continue;
      }
      Files.write(file, Arrays.copyOf(whole, length));
      RunResult result = Analysis.of(RunFolder.open(folder));
      Figures figures = result.trials().get(0).whole();

      assertThat(result.status()).isEqualTo(Status.INTERRUPTED);
      assertThat(figures.requests().ok()).isEqualTo(2 * (long) result.trials().get(0).measuredS());
      seen.add(figures.requests().ok());
    }
    assertThat(seen).isSorted().endsWith(name.equals("events.jsonl") ? 4L : 2L);
  }

  @ParameterizedTest
  @CsvSource({
    "run.json, '\"format\" : 1', '\"format\" : 2', Use a newer storebench",
    "run.json, '\"started\"', '\"other\"', run.json: the run folder is damaged",
    "end.json, '\"trials\" : 1', '\"trials\" : 2', holds 1 of its 2 trials",
    "trials/001-store/trial.json, '\"mixed\"', null, trial.json: the run folder is damaged",
    "trials/001-store/events.jsonl, ended, x, events.jsonl:1: the run folder is damaged",
    "trials/001-store/intervals.jsonl, '[5,0,0,0]', '[6,0,0,0]', intervals.jsonl:1:",
    "trials/001-store/intervals.jsonl, '\"startNanos\":1', '\"startNanos\":2', intervals.jsonl:2:",
    "trials/001-store/intervals.jsonl, '\"answered\":5', '\"answered\":4', intervals.jsonl:1:",
    "trials/001-store/trial.json, 1024, -1, '\"maxInFlight\" cannot be -1'",
    "trials/001-store/tagged.hlog, HISTF, HISTX, tagged.hlog:5: the run folder is damaged"
  })
  void damageIsNamed(String name, String text, String replacement, String message)
      throws IOException {
    RunFolder run = MadeTrial.newRun(folder);
    new MadeTrial(10, 2, HEALTHY).writeTo(run);
    run.end(Status.COMPLETE);
    Path file = folder.resolve(name);
    Files.writeString(file, Files.readString(file).replace(text, replacement));

    assertThatThrownBy(() -> Analysis.of(RunFolder.open(folder)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aFolderWithoutARunIsNamed() {
    assertThatThrownBy(() -> RunFolder.open(folder)).hasMessageContaining("not a run folder");
    assertThatThrownBy(() -> RunFolder.open(folder.resolve("x")))
        .hasMessageContaining("no such folder");
  }

  private static List<String> histograms(Path log) throws IOException {
    List<String> found = new ArrayList<>();
    try (HistogramLogReader reader = new HistogramLogReader(log.toFile())) {
      while (reader.nextIntervalHistogram() instanceof Histogram next) {
        long millis = next.getStartTimeStamp() - 1_700_000_000_000L;
        found.add(next.getTag() + " " + next.getTotalCount() + " at " + millis);
      }
    }
    return found;
  }
}
