package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The user's own statements, from the launcher to the result. */
class StatementRunsIT {
  @TempDir Path home;

  @Test
  void everyModelOfEveryScenarioGivesTheSameAnswersOnEveryStore() throws Exception {
    for (String type : List.of("redis", "postgres", "mongodb", "cassandra")) {
      Launched.requireServer(type);
    }
    Files.writeString(
        home.resolve("all.yaml"),
        """
        workload: [shopping-cart, stock-orders, {extends: call-records, clock: {step: 6h}}, blog-comments, job-queue,
          daily-logins, order-history, enrolment]
        records: 200
        stores: [sqlite, redis, postgres, mongodb, {type: cassandra, durability: async}]
        """);

    String output = Launched.output(home, 0, "check", "all.yaml", "--statements");

    assertThat(output).doesNotContain("never returned a row");
    List<String> agreeing =
        output.lines().filter(line -> line.contains(" gave the same ")).toList();
    assertThat(agreeing).hasSize(8).allMatch(line -> line.contains("sqlite / "));
    assertThat(String.join("", agreeing).split(" / ")).hasSize(58 + 1);
  }

  @Test
  void transactionsKeepCountersExactAcrossAKill() throws Exception {
    try (Launched run =
        Launched.suite(
            home,
            """
        {workload: call-records, model: counters, records: 500, rate: 100, warmup: 500ms, duration: 7s,
         recovery: {settle: 1s}, stores: sqlite, faults: {at: 2s, do: kill, for: 500ms}, require: {lost: 0}}
        """)) {
      JsonNode trial = Launched.trial(run.exits(0), "sqlite");

      assertThat(trial.get("model").asText()).isEqualTo("counters");
      assertThat(Launched.number(trial, "/faults/0/outageS")).isGreaterThanOrEqualTo(0.5);
      assertThat(Launched.number(trial, "/probe/lost")).isZero();
      assertThat(Launched.number(trial, "/audits/0/checked")).isGreaterThan(400);
      assertThat(Launched.number(trial, "/audits/0/differing")).isZero();
      assertThat(Launched.number(trial, "/audits/1/differing")).isZero();
    }
  }

  @Test
  void rewritingACartLosesItemsWithNoFaultAndLeavesNothingOnTheServer() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        Jedis own = redis.connect();
        Launched run =
            Launched.suite(
                home,
                """
            {workload: shopping-cart, records: 5, warmup: 0s, duration: 500ms, require: {lost: 0}, stores: '%s'}
            """
                    .formatted(redis.url()))) {
      Map<String, Double> lost = new HashMap<>();
      run.exits(1)
          .get("trials")
          .forEach(
              trial ->
                  lost.put(trial.get("model").asText(), Launched.number(trial, "/audits/0/lost")));

      assertThat(lost.get("set")).isZero();
      assertThat(lost.get("rewrite")).isPositive();
      assertThat(own.keys("*")).isEmpty();
      assertThat(run.output()).doesNotContain(OwnRedis.PASSWORD);
    }
  }

  @Test
  void existingDataIsReadByQueriedKeysAndNotChanged() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        Jedis own = redis.connect()) {
      own.hset("users", Map.of("ann", "1", "it's \"b\"", "2"));
      try (Launched run =
          Launched.suite(
              home,
              """
          workload:
            data: existing
            parameters: {user: {query: HKEYS users}}
            mix: {show: 1}
            models: {hash: {redis: {show: 'HGET users :user'}}}
          rate: 200
          warmup: 0s
          duration: 2s
          stores:
            - {url: '%s', faults: {at: 1s, do: command, run: 'true'}}
          """
                  .formatted(redis.url()))) {
        JsonNode trial = Launched.trial(run.exits(0), "redis");

        // Three more are those of the check before the run.
        assertThat(redis.calls("hget"))
            .isEqualTo((long) Launched.number(trial, "/requests/ok") + 3);
        // Only an operation with empty answers has a hit ratio.
        assertThat(trial.at("/operations/show/hitRatio").isNull()).isTrue();
        assertThat(own.info("persistence")).contains("rdb_changes_since_last_save:2\r");
        assertThat(own.keys("*")).containsExactly("users");
      }
    }
  }
}
