package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.YamlReader;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.Planner;
import dev.storebench.engine.plan.SuiteKey;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Plans with the installed stores, since made-up ones take no statements. */
class RequiredLossTest {
  private static Plan plan(String keys) {
    YamlReader yaml = new YamlReader(Map.of());
    return Planner.plan(
        yaml.flag("suite", "suite", "{stores: sqlite, " + keys + "}").section(SuiteKey.keys()),
        null,
        yaml,
        Adapters.installed(),
        (recipe, settings) -> false,
        null);
  }

  @Test
  void lostNeedsNoFaultWhereAWorkloadExpectsSomething() {
    assertThat(plan("workload: [shopping-cart, ycsb-a], require: {lost: 0}").warnings())
        .filteredOn(warning -> warning.contains("no loss is measured"))
        .singleElement()
        .asString()
        .contains("in ycsb-a,");
  }

  @Test
  void recoveryStillNeedsOne() {
    assertThatThrownBy(() -> plan("workload: shopping-cart, require: {recovery: 5s}"))
        .hasMessageContaining("only under a fault");
  }
}
