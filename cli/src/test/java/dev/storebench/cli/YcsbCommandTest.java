package dev.storebench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The whole command, with the load in a JVM of its own, on the stores that need no server. */
class YcsbCommandTest {
  @TempDir Path folder;

  @Test
  void rocksDbKeepsWhatWasLoadedAndARunDoesExactlyItsCount() throws IOException {
    String store = "rocksdb -p dataintegrity=true -p rocksdb.dir=" + folder.resolve("db");
    Map<String, Double> load = figures(ycsb("load " + store + " -P workloada -threads 3").out());
    assertThat(load)
        .containsEntry("[INSERT], Operations", 1000.0)
        .containsEntry("[INSERT], Return=OK", 1000.0)
        .containsKeys("[OVERALL], RunTime(ms)", "[INSERT], 95thPercentileLatency(us)");

    Session run =
        ycsb(
            "run "
                + store
                + " -s -l mine -p operationcount=777 -P workloadf -threads 2 -target 5000"
                + " -p measurement.interval=both -p hdrhistogram.percentiles=1,99.9");

    Map<String, Double> ran = figures(run.out());
    // As in YCSB, a read-modify-write is also a read and an update.
    assertThat(ran)
        .containsEntry("[READ], Operations", 777.0)
        .containsEntry("[Intended-READ], Operations", 777.0)
        .containsEntry("[VERIFY], Return=OK", 777.0)
        .containsEntry("[UPDATE], Return=OK", ran.get("[READ-MODIFY-WRITE], Operations"))
        .containsKeys("[READ], 1stPercentileLatency(us)", "[READ], 99.9PercentileLatency(us)");
    assertThat(ran.get("[OVERALL], RunTime(ms)")).isGreaterThanOrEqualTo(777.0 / 5);
    assertThat(run.err())
        .containsPattern("(?m)^mine\\d{4}-.* sec: 777 operations; .*\\[READ: Count=")
        .contains("the properties of YCSB's own workloadf are used");
  }

  @Test
  void sqliteGetsEachPartOfALoadAndSaysWhatIsAmiss() throws Exception {
    Path file = folder.resolve("db.properties");
    String url = "jdbc:sqlite:" + folder.resolve("y.db");
    Files.write(
        file,
        List.of(
            "db.driver=org.sqlite.JDBC",
            "db.url=" + url,
            "db.passwd=hunter2",
            "hbase.zookeeper.quorum=elsewhere",
            "recordcount=30",
            "insertorder=ordered"));
    String store = "jdbc -P workloadc -P " + file;

    assertThat(ycsb("load " + store + " -p insertstart=10 -p recordcount=20").exitCode()).isZero();

    try (Connection db = DriverManager.getConnection(url);
        ResultSet rows =
            db.createStatement()
                .executeQuery(
                    "select count(*), min(YCSB_KEY), max(YCSB_KEY), group_concat(FIELD9, '') from usertable")) {
      assertThat(rows.next()).isTrue();
      assertThat(List.of(rows.getString(1), rows.getString(2), rows.getString(3)))
          .containsExactly("20", "user10", "user29");
      assertThat(rows.getString(4)).matches("[ -~]{2000}");
    }

    Session tooShort = ycsb("run " + store);
    assertThat(tooShort.exitCode()).isEqualTo(3);
    assertThat(tooShort.out()).isEmpty();
    assertThat(tooShort.err()).contains("has fewer records than recordcount says", "(user0)");

    Path export = folder.resolve("export.json");
    Session wrong =
        ycsb(
            "run "
                + store
                + " -p insertstart=10 -p dataintegrity=true -p operationcount=40 -p exportfile="
                + export
                + " -p exporter=site.ycsb.measurements.exporter.JSONArrayMeasurementsExporter");
    assertThat(wrong.exitCode()).isNotZero();
    assertThat(wrong.out()).isEmpty();
    assertThat(new ObjectMapper().readTree(export.toFile()))
        .map(
            line ->
                line.get("metric").asText()
                    + " "
                    + line.get("measurement").asText()
                    + " "
                    + line.get("value"))
        .contains(
            "READ Operations 0", "READ-FAILED Operations 40", "VERIFY Return=UNEXPECTED_STATE 40");

    Session again = ycsb("load " + store);
    assertThat(again.exitCode()).isEqualTo(3);
    assertThat(again.err()).contains("10 of 30 records were inserted", "user10");

    try (Stream<Path> saved = Files.walk(folder.resolve("runs"))) {
      assertThat(saved.filter(Files::isRegularFile))
          .anyMatch(path -> path.endsWith("report.html"))
          .allSatisfy(path -> assertThat(path).content().doesNotContain("hunter2"));
    }
  }

  @Test
  void throughputNeverPassesTheTarget() {
    Session run = ycsb("run noop -P workloada -p operationcount=3 -target 4");

    assertThat(figures(run.out()).get("[OVERALL], Throughput(ops/sec)")).isLessThanOrEqualTo(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run rocksdbb -P workloada                      | Did you mean "rocksdb"?
          run basic -P workloada                         | storebench sample
          shell noop                                     | unknown command "shell"
          run noop                                       | recordcount must be above 0
          run noop -P workloadg                          | workloadg
          run noop -P workloada -p recordcuont=5         | Did you mean "recordcount"?
          run rocksdb -P workloada -p rocksdb.dri=x      | Did you mean "rocksdb.dir"?
          run noop -P workloada -p hunter2               | -p takes NAME=VALUE
          run noop -P workloada -p db.passwd= hunter2    | a word belongs to no flag
          run noop -P workloada -threads 0               | -threads: threadcount cannot be "0"
          run noop -P workloada -load                    | this contradicts "run"
          run noop -P workloada -db my.Binding           | YCSB's classes cannot be run
          run noop -P workloada -cp absent.jar           | there is no such jar
          load noop -P workloada -p insertcount=1001     | it must be from 1 to 1000
          load noop -P workloada -p core_workload_insertion_retry_limit=2 --timeout 6s | the time-out of 6s
          run rocksdb -P workloada -p rocksdb.dir=x --pacing spin | would count as its CPU
          run noop -P workloada -p exporter=my.Exporter  | write one of YCSB's own
          run noop -P workloada -p exportfile=no/such/f  | a folder that exists
          run noop -P workloada -p hdrhistogram.percentiles=95,200 | from 0 to 100
          run noop -P workloada -p dataintegrity=true -p fieldlengthdistribution=uniform | needs fieldlengthdistribution=constant
          """)
  void badInputStartsNothing(String arguments, String advice) {
    Session refused = ycsb(arguments);

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains(advice);
    assertThat(folder).isEmptyDirectory();
  }

  private Session ycsb(String arguments) {
    String line = "ycsb " + arguments + " --out-under " + folder.resolve("runs");
    Session session = Session.of((Object[]) line.split(" ", -1));
    assertThat(session.out() + session.err()).doesNotContain("hunter2");
    return session;
  }

  /** Reads stdout as a script does, so any other line fails. */
  private static Map<String, Double> figures(String out) {
    assertThat(out.lines())
        .isNotEmpty()
        .allMatch(line -> line.matches("\\[\\S+], \\S+, [\\d.E-]+"));
    return out.lines()
        .collect(
            Collectors.toMap(
                line -> line.substring(0, line.lastIndexOf(", ")),
                line -> Double.valueOf(line.substring(line.lastIndexOf(", ") + 2))));
  }
}
