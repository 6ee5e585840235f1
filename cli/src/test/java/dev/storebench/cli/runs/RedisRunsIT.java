package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Whole runs against real Redis servers, in scenes whose right answers are known. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RedisRunsIT {
  private static final String FREEZE =
      """
      workload: ycsb-a
      records: 2000
      rate: 1000
      warmup: 2s
      stores: [{type: redis, durability: none}]
      faults: [{at: 2s, do: pause, for: 2s}]
      """;

  @TempDir Path home;

  @AutoClose private OwnRedis frozen;
  @AutoClose private Launched stranded;

  /**
   * storebench waits idly for over a minute before it gives up on a frozen server. The other tests
   * run meanwhile, and those that time something come first.
   */
  @BeforeAll
  void freezeAServerForGood(@TempDir Path own) throws Exception {
    frozen = new OwnRedis(own);
    String suite =
        """
        workload: ycsb-a
        records: 500
        rate: 200
        warmup: 1s
        duration: 5s
        timeout: 300ms
        stores: ['%s']
        faults: [{at: 2s, do: command, run: 'kill -STOP %d; echo %s'}]
        """;
    stranded = Launched.suite(own, suite.formatted(frozen.url(), frozen.pid(), OwnRedis.PASSWORD));
    stranded.awaitLine("  verifying");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void serverFrozenForGoodStillGivesAReport() throws Exception {
    JsonNode trial = trial(stranded.exits(0), "redis");
    assertThat(trial.at("/faults/0/recovery").asText()).isEqualTo("not-recovered");
    assertThat(number(trial, "/faults/0/outageS")).isCloseTo(3, within(0.3));
    assertThat(trial.at("/probe/lost").isNull()).isTrue();
    assertThat(stranded.folder().resolve("trials/001-redis/logs/fault-1.log")).hasContent("***");
    assertThat(stranded.output()).contains("not verified", "could not remove its data");
  }

  @Test
  @Order(1)
  void frozenRedisShowsInP99() throws Exception {
    try (Launched run =
        Launched.suite(home, Launched.UNTUNED, FREEZE + "duration: 10s\ntimeout: 5s\n")) {
      JsonNode trial = trial(run.exits(0), "redis");
      double frozenS = number(trial, "/faults/0/healS") - number(trial, "/faults/0/atS");
      assertThat(frozenS).isCloseTo(2, within(0.1));
      assertThat(number(trial, "/faults/0/outageS")).isCloseTo(frozenS, within(0.1));
      assertThat(number(trial, "/latencyMs/p99")).isBetween(1800.0, 2100.0);
      assertThat(number(trial, "/requests/ok")).isEqualTo(number(trial, "/requests/scheduled"));
      assertThat(number(trial, "/probe/lost")).isZero();
    }
  }

  @Test
  @Order(2)
  void freezeLongerThanTheTimeoutMissesP99() throws Exception {
    try (Launched run = Launched.suite(home, FREEZE + "duration: 5s\ntimeout: 500ms\n")) {
      JsonNode trial = trial(run.exits(0), "redis");
      assertThat(number(trial, "/requests/scheduled") - number(trial, "/requests/ok"))
          .isBetween(1200.0, 2000.0);
      assertThat(trial.at("/latencyMs/p99").isNull()).isTrue();
      assertThat(run.output()).contains("not met");
    }
  }

  @Test
  @Order(3)
  void redisThatRestartsEmptyLosesAllAndOneThatSyncsLosesNothing() throws Exception {
    String suite =
        """
        workload: ycsb-a
        records: 500
        rate: 400
        warmup: 1s
        duration: 12s
        require: {lost: 0}
        stores:
          - {name: forgets, type: redis, durability: none}
          - {name: syncs, type: redis}
        faults: [{at: 3s, do: kill, for: 1s}]
        """;
    try (Launched run = Launched.suite(home, suite)) {
      JsonNode result = run.exits(1);
      JsonNode forgets = trial(result, "forgets");
      assertThat(forgets.at("/faults/0/recovery").asText()).isEqualTo("not-recovered");
      // Updates put the hottest records together again, field by field.
      assertThat(number(forgets, "/loaded/lost")).isBetween(480.0, 500.0);
      assertThat(number(forgets, "/probe/lost"))
          .isCloseTo(
              number(forgets, "/faults/0/atS") * number(forgets, "/probe/rate"), within(2.0));
      JsonNode syncs = trial(result, "syncs");
      assertThat(number(syncs, "/probe/acknowledged")).isGreaterThan(150);
      assertThat(number(syncs, "/probe/lost") + number(syncs, "/loaded/lost")).isZero();
      assertThat(run.output()).contains("differ");
    }
  }

  @Test
  void countsAgreeWithTheServersOwnAndOtherDataIsLeftAlone() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        Jedis other = redis.connect()) {
      other.set("someone-else", "keep me");
      String suite =
          "{workload: ycsb-a, records: 1003, rate: 1000, warmup: 0s, duration: 3s, timeout: 10s,"
              + " stores: ['%s']}";
      try (Launched run = Launched.suite(home, suite.formatted(redis.url()))) {
        JsonNode trial = trial(run.exits(0), "redis");
        assertThat(number(trial, "/operations/read/requests/scheduled"))
            .isPositive()
            .isEqualTo(redis.calls("hgetall") + redis.calls("hmget"));
        assertThat(number(trial, "/operations/update/requests/scheduled") + 1003)
            .isEqualTo(redis.calls("hset"));
        assertThat(other.keys("*")).containsExactly("someone-else");
        // Half of the requests read a record of 1,000 bytes, to which the protocol adds about 200.
        assertThat(number(trial, "/resources/users/1/usage/networkOutBytesPerS"))
            .isBetween(400_000.0, 750_000.0);
        assertThat(trial.at("/resources/bytesPerRecord").isNull()).isTrue();
        assertThat(trial.at("/resources/notes").toString()).contains("the whole server's");
        assertThat(run.output()).doesNotContain(OwnRedis.PASSWORD);
        for (Path file : Launched.filesUnder(run.folder())) {
          if (Files.isRegularFile(file)) {
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                .as("%s", file)
                .doesNotContain(OwnRedis.PASSWORD);
          }
        }
      }
    }
  }

  @Test
  void unreachableStoreExitsThreeAndTheOthersAreStillMeasured() throws Exception {
    int port = OwnRedis.freePort();
    String suite =
        "{workload: ycsb-b, records: 100, rate: 200, warmup: 0s, duration: 1s,"
            + " stores: ['redis://127.0.0.1:%d', sqlite]}";
    try (Launched run = Launched.suite(home, suite.formatted(port))) {
      JsonNode result = run.exits(3);
      assertThat(result.get("status").asText()).isEqualTo("failed");
      assertThat(trial(result, "redis").get("cause").asText()).contains("127.0.0.1:" + port);
      assertThat(number(trial(result, "sqlite"), "/requests/ok")).isGreaterThan(100);
    }
  }
}
