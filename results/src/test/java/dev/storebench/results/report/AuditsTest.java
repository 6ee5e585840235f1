package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.storebench.config.Criteria;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.RunFolder;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialEvent.Audited;
import dev.storebench.results.raw.TrialEvent.Audited.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditsTest {
  @TempDir Path folder;

  private static Audited items(@Nullable Long lost, long repeated) {
    return new Audited(
        "items",
        Kind.RETURNED,
        3400,
        false,
        lost,
        lost == null ? null : repeated,
        lost == null ? null : 0L,
        0,
        null);
  }

  private static MadeTrial made(Audited audit) {
    return new MadeTrial(20, 2, (n, at, write) -> MadeTrial.Answer.FAST).model("set").event(audit);
  }

  private TrialResult requiringNoLoss(MadeTrial trial) {
    Criteria criteria =
        new Criteria(
            null, new Criteria.Require(null, null, null, 0L, Map.of()), Criteria.Recovery.DEFAULT);
    return Analysis.trial(trial.writeTo(MadeTrial.newRun(folder)), criteria);
  }

  private static String terminal(List<Stream<SampleTrial>> pairs) {
    return TerminalSummary.of(SampleRuns.of(pairs)).replaceAll("\\s+", " ");
  }

  private static Stream<SampleTrial> repeats(String model, double p50Ms, Audited audit) {
    return SampleRuns.repeats("pg", p50Ms, 1.01 * p50Ms, 1.02 * p50Ms)
        .map(trial -> trial.model(model).audited(audit));
  }

  @Test
  void eachKindHasItsOwnWords() {
    assertThat(Audits.sentences(items(12L, 2)))
        .isEqualTo("12 of 3,400 items were lost, and 2 were there twice.");
    assertThat(Audits.sentences(new Audited("jobs", Kind.TAKEN, 5000, true, 3L, 0L, 0L, 20, null)))
        .isEqualTo("3 of a sample of 5,000 jobs were lost; 20 takes in all got no answer.");
    assertThat(Audits.sentences(new Audited("jobs", Kind.TAKEN, 5000, false, 3L, 1L, 0L, 2, null)))
        .isEqualTo(
            "3 of 5,000 jobs were lost, and 1 was done twice; 2 takes got no answer, and may have removed as many.");
    assertThat(
            Audits.sentences(
                new Audited("call counts", Kind.AGREED, 300, false, 0L, 0L, 4L, 0, "sum gave 2")))
        .isEqualTo("4 of 300 call counts differ between the two reads. For example, sum gave 2.");
    assertThat(Audits.sentences(items(null, 0))).startsWith("The items are not verified");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RETURNED | 9 | 0 | 0 | 0 | true  | It lost 0 of 9 ids; the limit is 0.
      RETURNED | 9 | 1 | 0 | 0 | false | It lost 1 of 9 ids; the limit is 0.
      TAKEN    | 9 | 0 | 2 | 0 | false | It lost 0 of 9 ids, and repeated 2 of 9 ids; the limit is 0.
      AGREED   | 9 | 0 | 0 | 3 | false | It gave two different answers for 3 of 9 ids; the limit is 0.
      RETURNED | 9 |   |   |   | false | Losses were not verified, as the ids could not be read back.
      RETURNED | 0 | 0 | 0 | 0 | false | Losses were not verified, as nothing was read back.
      """)
  void lostIsJudgedWithoutFaults(
      Kind kind,
      long checked,
      Long lost,
      Long repeated,
      Long differing,
      boolean met,
      String message) {
    TrialResult trial =
        requiringNoLoss(
            made(new Audited("ids", kind, checked, false, lost, repeated, differing, 0, null)));

    assertThat(trial.requirements()).containsExactly(new TrialResult.Verdict("lost", met, message));
  }

  @Test
  void faultWithoutAProbeIsNotVerified() {
    TrialResult trial = requiringNoLoss(made(items(0L, 0)).fault(1));

    assertThat(trial.requirements().get(0).message()).contains("not verified, as no probe wrote");
  }

  @Test
  void fastestPairDoesNotWinIfItLosesData() {
    assertThat(
            terminal(
                List.of(
                    repeats("blob", 0.1, items(12L, 2)),
                    repeats("rows", 1, items(0L, 0)),
                    repeats("set", 0.5, items(0L, 0)))))
        .containsSubsequence(
            "pg / blob, with no fault, went wrong in 3 of 3 trials.",
            "12 of 3,400 items were lost",
            "pg / rows and pg / set: all items checked were there, once each.",
            "pg / blob cannot win",
            "Of the others, pg / set has the lowest p99",
            "pg / blob 3 0.404 ms",
            " 14 (in all 3)",
            "pg / blob [loses data]")
        .doesNotContain("After the");
  }

  @Test
  void unfinishedAuditIsNeverZero() {
    assertThat(terminal(List.of(repeats("set", 1, items(null, 0)))))
        .contains("pg / set: not verified in 3 of 3 trials", "not verified (in all 3)")
        .doesNotContain("once each");
  }

  @Test
  void usersWordsStayTextInEveryFile() throws IOException {
    RunFolder run = MadeTrial.newRun(folder);
    made(new Audited("=<b>x", Kind.RETURNED, 9, false, 1L, 0L, 0L, 0, "<i>y"))
        .event(new TrialEvent.AnswersChecked(40, 30, 1))
        .writeTo(run);
    Reports.write(Analysis.of(run), folder);

    assertThat(Files.readString(folder.resolve("report.html")))
        .contains(
            "=&lt;b&gt;x was lost. For example, &lt;i&gt;y.",
            "nothing to compare the answers of store / set with.")
        .doesNotContain("<i>y");
    assertThat(Files.readString(folder.resolve("summary.md"))).contains("\\<i\\>y");
    assertThat(Files.readString(folder.resolve("summary.csv"))).contains("audit1_lost", "'=<b>x");
    assertThat(
            new ObjectMapper()
                .readTree(folder.resolve("result.json").toFile())
                .at("/trials/0/audits/0/lost")
                .asLong())
        .isEqualTo(1);
  }
}
