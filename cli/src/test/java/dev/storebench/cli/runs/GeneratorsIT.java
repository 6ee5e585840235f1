package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Four generators against one Redis of the test's own. */
class GeneratorsIT {
  private static final int COUNT = 4;
  private static final String SUITE =
      """
      workload: {mix: {read: 45, update: 45, insert: 10}}
      records: 2003
      rate: 400
      warmup: 0
      timeout: 5s
      connections: 4
      stores: ["%s"]
      """;

  @TempDir Path home;
  private OwnRedis redis;

  @BeforeEach
  void start() throws Exception {
    redis = new OwnRedis(home);
    Files.writeString(home.resolve("common.yaml"), SUITE.formatted(redis.url()));
  }

  @AfterEach
  void stop() {
    redis.close();
  }

  @Test
  void serversOwnCountsEqualTheMergedOnesAndEachInsertHasAKeyOfItsOwn() throws Exception {
    for (Launched loader : start("load", List.of())) {
      assertThat(loader.status()).as(loader.output()).isZero();
      assertThat(loader.output()).containsPattern("redis: 50[01] loaded");
    }
    assertThat(records()).isEqualTo(2003);

    Instant startAt = soon();
    List<Launched> generators = run(startAt, "--duration", "4s");
    Thread.sleep(Duration.between(Instant.now(), startAt).toMillis() - 500);
    try (Jedis jedis = redis.connect()) {
      jedis.configResetStat();
    }
    JsonNode sum = merge(generators);

    long inserts = (long) number(sum, "/operations/insert/requests/ok");
    assertThat(number(sum, "/requests/ok"))
        .isEqualTo(number(sum, "/requests/scheduled"))
        .isBetween(1400.0, 1800.0);
    assertThat(redis.calls("hgetall"))
        .isEqualTo((long) number(sum, "/operations/read/requests/ok"));
    assertThat(redis.calls("hset"))
        .isEqualTo((long) number(sum, "/operations/update/requests/ok") + inserts);
    assertThat(records()).isEqualTo(2003 + inserts);
    assertThat(number(sum, "/generators/clockSkewMs")).isNotNegative();
  }

  @Test
  void freezeGivesTheSameOutageAndP99AsFromOneProcess() throws Exception {
    String[] flags = {
      "--duration",
      "6s",
      "--fault",
      "{at: 2s, do: command, run: kill -STOP %1$d, undo: kill -CONT %1$d, for: 2s}"
          .formatted(redis.pid())
    };
    Launched.output(home, 0, "load", "common.yaml");
    JsonNode alone;
    try (Launched run =
        Launched.command(
            home, words(List.of("run", "common.yaml", "--out", "run"), List.of(flags)))) {
      alone = run.exits(0).at("/trials/0");
    }
    Files.move(home.resolve("run"), home.resolve("alone"));

    JsonNode sum = merge(run(soon(), flags));

    for (String operation : List.of("read", "update", "insert")) {
      String due = "/operations/" + operation + "/requests/scheduled";
      assertThat(number(sum, due)).isEqualTo(number(alone, due));
    }
    for (JsonNode trial : List.of(alone, sum)) {
      assertThat(number(trial, "/faults/0/outageS")).isBetween(1.9, 2.4);
      // A third of the requests wait for up to 2 s, so one in a hundred for 1.94 s.
      assertThat(number(trial, "/latencyMs/p99")).isBetween(1800.0, 2400.0);
      assertThat(number(trial, "/probe/lost")).isZero();
    }
  }

  @Test
  void generatorRefusesToRunOnDataThatIsPartlyLoaded() throws Exception {
    assertThat(
            Launched.output(
                home, 0, "load", "common.yaml", "--generator", "1/2", "--data-set", "a"))
        .contains("1 part of other generators still to come");
    assertThat(
            Launched.output(
                home,
                3,
                "run",
                "common.yaml",
                "--generator",
                "1/2",
                "--data-set",
                "a",
                "--start-at",
                soon().toString()))
        .contains("they are not all there");
    assertThat(Launched.output(home, 0, "clean", "common.yaml", "--data-set", "b"))
        .contains("not there");
    assertThat(Launched.output(home, 0, "clean", "common.yaml", "--data-set", "a"))
        .contains("removed");
  }

  /** Eight JVMs must start on two cores by then. */
  private static Instant soon() {
    return Instant.now().plusSeconds(15);
  }

  private long records() {
    try (Jedis jedis = redis.connect()) {
      return jedis.keys("*user*").size();
    }
  }

  private List<Launched> run(Instant startAt, String... flags) throws IOException {
    return start(
        "run",
        List.of(words(List.of("--start-at", startAt.toString(), "--out", "part"), List.of(flags))));
  }

  private List<Launched> start(String command, List<String> flags) throws IOException {
    List<Launched> all = new ArrayList<>();
    for (int number = 1; number <= COUNT; number++) {
      List<String> first = List.of(command, "../common.yaml", "--generator", number + "/" + COUNT);
      all.add(
          Launched.command(
              Files.createDirectories(home.resolve("g" + number)), words(first, flags)));
    }
    return all;
  }

  private JsonNode merge(List<Launched> generators) throws Exception {
    for (Launched generator : generators) {
      assertThat(generator.status()).as(generator.output()).isZero();
    }
    try (Launched merge =
        Launched.command(
            home, "merge", "g3/part", "g1/part", "g4/part", "g2/part", "--out", "run")) {
      JsonNode sum = merge.exits(0).at("/trials/0");
      assertThat(merge.output().replaceAll("\\s+", " "))
          .contains("4 generators made the load, and their clocks were at most");
      return sum;
    }
  }

  private static String[] words(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toArray(String[]::new);
  }
}
