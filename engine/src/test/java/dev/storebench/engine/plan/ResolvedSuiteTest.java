package dev.storebench.engine.plan;

import static dev.storebench.engine.plan.Suites.plan;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class ResolvedSuiteTest {
  @Test
  void itGivesTheSamePlanAgain() {
    Plan first =
        plan(
            """
            name: "again $${HOME}"
            workload: [ycsb-e, {name: mine, mix: {read: 3, delete: 1, range: 1}, series: {count: 5}}]
            rate: [0.125, 1.2340, 2k]
            arrivals: even
            duration: 90s
            trials: 2
            seed: 12
            slo: {p99: 7ms}
            require: {lost: 0}
            recovery: {settle: 2s}
            stores:
              - {type: local, memory: 1.5gb, durability: none, server: {empty: ""}}
              - url: remote://me:${PW}@a:1,b:2
                user: me
                tls: {verify: false}
                password: ${PW}
                client: {token: "${PW}"}
                faults: {at: 3s, do: command, run: ./down, undo: ./up, for: 2s}
              - {type: void, faults: []}
            faults: {at: 9s, do: kill, for: 1s}
            """);

    Plan second = plan(new Yaml().dump(first.resolvedSuite()));

    assertThat(second.trials()).hasSize(36).isEqualTo(first.trials());
    assertThat(second.name()).isEqualTo("again ${HOME}");
    assertThat(second.criteria()).isEqualTo(first.criteria());
    assertThat(second.resolvedSuite()).isEqualTo(first.resolvedSuite());
  }

  @Test
  void itStatesTheDefaults() {
    assertThat(plan("stores: local").resolvedSuite())
        .containsEntry("records", 100_000L)
        .containsEntry("rate", "max")
        .containsEntry("timeout", "1s")
        .extractingByKey("stores")
        .hasToString("[{name=local, type=local, durability=sync, memory=1gb}]");
  }

  @Test
  void noSecretIsInItAndAllAreKnownToThePlan() {
    Plan plan =
        plan(
            """
            rate: 9
            stores:
              - {name: a, url: "remote://me:first-secret@db?password=second-secret"}
              - {name: b, url: "remote://:${PW}@db", password: "third-secret-${PW}"}
              - name: c
                type: remote
                server: {requirepass: fourth-secret}
                client: {proxy: "http://me:fifth-secret@proxy"}
                faults: {at: 2s, do: command, run: "halt -a fourth-secret"}
            """);

    assertThat(plan.resolvedSuite().toString())
        .doesNotContain("-secret", Suites.PASSWORD)
        .contains("remote://:${PW}@db", "halt -a ***");
    assertThat(plan.secrets().mask("first-secret second-secret fourth-secret fifth-secret"))
        .isEqualTo("*** *** *** ***");
    assertThat(plan.secrets().mask(Suites.PASSWORD)).isEqualTo("***");
  }
}
