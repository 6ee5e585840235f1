package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.results.model.RunResult;
import dev.storebench.results.model.TrialResult;
import org.junit.jupiter.api.Test;

class ShapeReportTest {
  private static final String RAMP = "a ramp from 0% to 100%";

  @Test
  void aShapeIsNamedAndOnlyThenIsTheOfferedRateDrawn() {
    TrialResult steady = SampleTrial.run(new SampleTrial("one", 1)).trials().get(0);
    RunResult run = SampleTrial.run(new SampleTrial("one", 1).shaped(RAMP));
    TrialResult shaped = run.trials().get(0);
    Trials trials = new Trials(run);

    assertThat(Summary.of(run, trials).load()).contains(RAMP);
    assertThat(Answers.of(run, trials).get(0).topic()).contains(RAMP);
    assertThat(Finding.of(trials).get(0).paragraphs().get(0)).contains(RAMP, "on average");
    TrialChart.Lines lines = TrialChart.of(shaped, trials).timeline();
    assertThat(lines.offered()).isNotEmpty().isEqualTo(lines.goodput());
    assertThat(TrialChart.of(steady, trials).timeline().offered()).isEmpty();
  }
}
