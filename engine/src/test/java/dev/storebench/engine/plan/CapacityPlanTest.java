package dev.storebench.engine.plan;

import static dev.storebench.engine.plan.Suites.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.InputException;
import dev.storebench.results.compare.CapacitySearch;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapacityPlanTest {
  private static final String SUITE =
      "slo: 5ms\ntrials: 3\nduration: 40s\nstores: [local, remote]\n";

  @Test
  void eachTrialOfFindIsASearchOfItsOwn() {
    Plan plan = plan(SUITE + "rate: Find");

    assertThat(plan.trials()).hasSize(6).allMatch(trial -> trial.step().counts());
    assertThat(plan.trials()).extracting(TrialPlan::trial).containsExactly(1, 1, 2, 2, 3, 3);
    assertThat(plan.resolvedSuite()).containsEntry("rate", "find");
  }

  @Test
  void sharesFollowOneSearchThatHasNoFaultButTheSameHosting() {
    Plan plan = plan(SUITE + "rate: [60 %, 7.5%]\nfaults: {at: 5s, do: kill, for: 1s}");

    assertThat(plan.countedTrials()).isEqualTo(12);
    assertThat(plan.trials().subList(0, 2))
        .allMatch(search -> !search.counts() && search.faults().isEmpty())
        .extracting(TrialPlan::hosting)
        .contains(Hosting.CHILD_JVM);
    assertThat(plan.resolvedSuite()).containsEntry("rate", List.of("60%", "7.5%"));
  }

  @Test
  void underFaultsATrialFollowsEachSearch() {
    Plan plan = plan(SUITE + "rate: find\nfaults: {at: 5s, do: kill, for: 1s}");

    assertThat(plan.trials())
        .hasSize(12)
        .allMatch(trial -> trial.counts() != trial.faults().isEmpty());
  }

  @ParameterizedTest
  @CsvSource({"5000, false, 10", "5000, true, 40", "50, false, 20", "10, false, 40"})
  void shortStepIsAQuarterOrWhatAP99Needs(double rate, boolean full, int seconds) {
    TrialPlan step =
        plan(SUITE + "rate: find").trials().get(0).step(2, new CapacitySearch.Next(rate, full));

    assertThat(step.duration()).hasSeconds(seconds);
    assertThat(step.step().full()).isEqualTo(seconds == 40);
  }

  @Test
  void noTwoTrialsOfAStoreReplayTheSameRequests() {
    List<TrialPlan> trials = plan(SUITE + "rate: [10, 20]").trials();

    assertThat(trials.stream().collect(Collectors.groupingBy(TrialPlan::stream)).values())
        .hasSize(6)
        .allMatch(rivals -> rivals.size() == 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate: find                       | there is no slo
          rate: 60%                        | there is no slo
          max-regression: 10%              | needs a baseline
          baseline: old                    | under three trials
          require: {scan: {p99: 1ms}}      | Write one of: read, update
          require: {read: {lost: 0}}       | unknown key "lost"
          require: {read: {}}              | nothing is required of read
          """)
  void whatCouldNotBeJudgedIsRefused(String line, String advice) {
    assertThatThrownBy(() -> plan("stores: local\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("suite.yaml:2", advice);
  }
}
