package dev.storebench.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class YcsbRunsIT {
  @TempDir Path home;

  @Test
  @SideBySide
  void redisKeepsTheLoadAndARunAddsItsInsertsAfterIt() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        Jedis jedis = redis.connect()) {
      assertThat(ycsb("load", redis, "-s")).contains("[INSERT], Return=OK, 1000\n");
      assertThat(jedis.hgetAll("user999")).hasSize(10);

      String run = ycsb("run", redis, "-s");

      long inserts = count(run, "INSERT");
      assertThat(inserts + count(run, "READ")).isEqualTo(1000);
      assertThat(jedis.zcard("_indices")).isEqualTo(1000 + inserts);
      assertThat(jedis.exists("user" + (999 + inserts))).isTrue();
      assertThat(run).doesNotContain(OwnRedis.PASSWORD);
    }
  }

  @Test
  @SideBySide
  void eachThreadIsConnectedEvenIfItNeverSends() throws Exception {
    try (OwnRedis redis = new OwnRedis(home);
        Jedis jedis = redis.connect()) {
      ycsb("load", redis, "-p recordcount=1");
      long before = connections(jedis);

      ycsb("run", redis, "-p recordcount=1 -p operationcount=1 -threads 40");

      assertThat(connections(jedis) - before).isGreaterThanOrEqualTo(40);
    }
  }

  private static long connections(Jedis jedis) {
    return Long.parseLong(
        jedis.info("stats").replaceFirst("(?s).*total_connections_received:(\\d+).*", "$1"));
  }

  private String ycsb(String command, OwnRedis redis, String more) throws Exception {
    String line =
        "ycsb %s redis -P workloads/workloadd -threads 4 -p insertorder=ordered -p redis.host=127.0.0.1 -p redis.port=%s -p redis.password=%s %s"
            .formatted(command, URI.create(redis.url()).getPort(), OwnRedis.PASSWORD, more);
    return Launched.output(home, 0, line.split(" ", -1));
  }

  private static long count(String output, String operation) {
    Matcher line = Pattern.compile("\\[" + operation + "], Return=OK, (\\d+)").matcher(output);
    assertThat(line.find()).as(output).isTrue();
    return Long.parseLong(line.group(1));
  }
}
