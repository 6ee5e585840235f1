package dev.storebench.cli.runs;

import static dev.storebench.cli.runs.Launched.number;
import static dev.storebench.cli.runs.Launched.trial;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Data that stays on a user's own Redis, beside data that is not storebench's. */
class KeptDataIT {
  private static final List<String> FOREIGN =
      List.of("mine", "storebench_results:1", "storebench_kept_mine:1");

  @TempDir Path home;
  private OwnRedis redis;
  private Jedis client;

  @BeforeEach
  void plantForeignData() throws Exception {
    redis = new OwnRedis(home);
    client = redis.connect();
    FOREIGN.forEach(key -> client.set(key, "keep me"));
  }

  @AfterEach
  void stopRedis() {
    if (redis != null) {
      client.close();
      redis.close();
    }
  }

  @Test
  @SideBySide
  void loadThatIsKilledResumesToTheExactCountAndCleanTakesOnlyOurs() throws Exception {
    String[] load = {
      "load",
      "--store",
      redis.url(),
      "--records",
      "600003",
      "--connections",
      "1",
      "--workload",
      "{mix: {read: 1}, value: {fields: 1, size: 8}}"
    };
    try (Launched first = Launched.command(home, load)) {
      Launched.await("a first record", () -> client.dbSize() > 10_000);
      // Held up for longer than the time between two notes.
      client.clientPause(700);
      Launched.await("60%", () -> client.dbSize() > 360_000);
      first.signal("KILL");
    }
    String output = Launched.output(home, 0, load);
    assertThat(output)
        .containsPattern("Going on from [1-9][\\d,]+ of 600,003")
        .doesNotContain(OwnRedis.PASSWORD);
    assertThat(client.keys("storebench_kept_*:user*")).hasSize(600_003);

    long before = client.dbSize();
    assertThat(Launched.output(home, 0, "clean", "--dry-run", "--store", redis.url()))
        .containsOnlyOnce("would remove");
    assertThat(client.dbSize()).isEqualTo(before);
    Launched.output(home, 0, "clean", "--store", redis.url());
    assertThat(client.keys("*")).containsExactlyInAnyOrderElementsOf(FOREIGN);
  }

  @Test
  @SideBySide
  void insertsOfEachRunAreNewAndADamagedSetIsLoadedAgain() throws Exception {
    JsonNode first = run("first", "--keep");
    JsonNode second = run("second", "--keep=false");
    assertThat(number(first, "/load/records")).isEqualTo(1003);
    assertThat(number(second, "/load/records")).isZero();
    assertThat(home.resolve("second/run/report.html"))
        .content()
        .contains("Trials shared their data");
    double inserts =
        number(first, "/operations/insert/requests/ok")
            + number(second, "/operations/insert/requests/ok");
    assertThat(client.keys("storebench_kept_*:user*")).hasSize(1003 + (int) inserts);

    // YCSB's name for record 0.
    assertThat(client.del(first.at("/kept/namespace").asText() + ":user6284781860667377211"))
        .isEqualTo(1);
    assertThat(number(run("third", "--keep"), "/load/records")).isEqualTo(1003);
  }

  @Test
  @SideBySide
  void loadThatWouldEvictOtherKeysIsRefused() throws Exception {
    client.configSet("maxmemory", "20mb");
    client.configSet("maxmemory-policy", "allkeys-lru");
    assertThat(Launched.output(home, 3, "load", "--store", redis.url(), "--records", "100k"))
        .contains("evict");
    assertThat(Launched.output(home, 3, "run", "--store", redis.url(), "--records", "100k"))
        .contains("evict");
    String growing = "{mix: {insert: 1}, value: {fields: 1, size: 32kb}}";
    assertThat(
            Launched.output(
                home,
                3,
                "run",
                "--store",
                redis.url(),
                "--records",
                "1",
                "--rate",
                "200",
                "--workload",
                growing))
        .contains("evict");
    assertThat(client.keys("*")).containsExactlyInAnyOrderElementsOf(FOREIGN);
  }

  @Test
  @SideBySide
  void setWhoseIndexIsGoneIsLoadedAgain() throws Exception {
    String[] load = {"load", "--store", redis.url(), "--records", "500", "--workload", "ycsb-e"};
    Launched.output(home, 0, load);
    String index = client.keys("storebench_kept_*::index").iterator().next();
    client.del(index);
    assertThat(Launched.output(home, 0, load)).contains("500 of 500 checked are gone");
    assertThat(client.zcard(index)).isEqualTo(500);
  }

  @Test
  @SideBySide
  void wrongPasswordIsOneLineThatDoesNotShowIt() throws Exception {
    String url = redis.url().replace(OwnRedis.PASSWORD, "wr0ng-One");
    assertThat(Launched.output(home, 3, "clean", "--store", url))
        .hasLineCount(1)
        .contains("password")
        .doesNotContain("wr0ng-One");
  }

  private JsonNode run(String name, String keep) throws Exception {
    String line =
        "run %s --store %s --workload ycsb-d --records 1003 --rate 500 --warmup 0s --duration 1s --timeout 30s --out run";
    try (Launched run =
        Launched.command(
            Files.createDirectory(home.resolve(name)),
            line.formatted(keep, redis.url()).split(" "))) {
      JsonNode trial = trial(run.exits(0), "redis");
      assertThat(trial.get("errors")).isEmpty();
      return trial;
    }
  }
}
