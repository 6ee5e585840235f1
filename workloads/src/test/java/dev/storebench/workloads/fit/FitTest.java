package dev.storebench.workloads.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.Reading;
import dev.storebench.workloads.WorkloadReader;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.trace.Trace;
import dev.storebench.workloads.trace.TraceReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FitTest {
  private static final int ROWS = 100_000;

  @TempDir Path folder;

  /** With a million records, at least nine in ten never show, and most of the others show once. */
  @ParameterizedTest
  @CsvSource({
    "0.3,2000",
    "0.3,1000000",
    "0.5,100000",
    "0.7,1000000",
    "0.9,20000",
    "1.0,1000000",
    "1.1,100000",
    "1.3,2000",
    "1.3,1000000"
  })
  void itRecoversTheExponentAndRoughlyTheRecords(double exponent, int records) throws IOException {
    // By the law's own formula, and not by the generator that the fitted workload will use.
    double[] sums = new double[records];
    Arrays.setAll(sums, rank -> (rank == 0 ? 0 : sums[rank - 1]) + Math.pow(rank + 1, -exponent));
    Random random = new Random(records);

    Fit fit =
        fit(
            row -> {
              int rank = -Arrays.binarySearch(sums, random.nextDouble() * sums[records - 1]);
              return row / 1000 + ",get,key-" + (10_000_000 + rank) + ",100";
            });

    Reading reading = read(fit);
    var zipf = (KeyDistribution.Zipf) ((PortableWorkload) reading.workload()).keys().distribution();
    assertThat(zipf.exponent()).isCloseTo(exponent, within(0.05));
    assertThat(reading.records().orElseThrow().count(1, 1L << 40))
        .isBetween(records / 2L, records * 2L);
    assertThat(fit.closeness()).allSatisfy(aspect -> assertThat(aspect.flaws()).isEmpty());
  }

  @Test
  void theWorkloadHasTheMixSizesTtlsAndRateAndNoKey() throws IOException {
    Fit fit =
        fit(
            row ->
                "%s,%s,confidential-%s,%s,%s"
                    .formatted(
                        row / 250,
                        row % 4 == 0 ? "set" : "get",
                        1000 + row % 997,
                        row % 5 == 0 ? 5000 : 50,
                        row % 16 == 0 ? 0 : 60));

    Reading reading = read(fit);
    PortableWorkload workload = (PortableWorkload) reading.workload();
    assertThat(fit.yaml()).doesNotContain("confidential");
    assertThat(workload.mix().share(Operation.READ)).isEqualTo(0.75);
    assertThat(workload.values().size())
        .isEqualTo(new SizeDistribution.Histogram(Map.of(50, 80_000.0, 5000, 20_000.0)));
    assertThat(workload.ttl().weights()).isEqualTo(Map.of(0, 6250.0 + 747, 60, 18_750.0));
    assertThat(workload.keys().size()).isEqualTo(17);
    assertThat(reading.rate().orElseThrow().text()).isEqualTo("250");
  }

  @Test
  void whatItCannotFollowIsCalledPoor() throws IOException {
    // A hundred equally hot keys and a miss for each new one; small reads; a quiet first half.
    Fit fit =
        fit(
            row ->
                (row < 10_000 ? row / 200 : 50 + row / 2000)
                    + switch (row % 4) {
                      case 0 -> ",get,cold" + row + ",0";
                      case 1 -> ",set,hot" + row / 4 % 100 + ",9000";
                      default -> ",get,hot" + row / 4 % 100 + ",10";
                    });

    assertThat(fit.closeness().stream().map(aspect -> aspect.aspect() + aspect.flaws()))
        .satisfiesExactly(
            mix -> assertThat(mix).contains("33.3% of the trace's reads found nothing"),
            popularity -> assertThat(popularity).contains("do not follow Zipf's law"),
            sizes -> assertThat(sizes).contains("reads 10 bytes on average and writes 9,000"),
            rate -> assertThat(rate).contains("The trace's rate varies"));
  }

  @Test
  void recordsThatTheTraceFindsDoNotExpire() throws IOException {
    Fit fit =
        fit(
            row ->
                row / 1000 + (row % 100 == 0 ? ",set,new" : ",get,old") + row % 50_000 + ",9,60");

    assertThat(((PortableWorkload) read(fit).workload()).ttl().weights())
        .isEqualTo(Map.of(0, 49_500.0, 60, 1000.0));
    assertThat(fit.closeness().get(0).flaws()).isEmpty();
  }

  @Test
  void missesThatExpiryWouldAddAreAFlaw() throws IOException {
    Fit fit = fit(row -> row / 1000 + (row < 1000 ? ",set,k" : ",get,k") + row % 1000 + ",9,60");

    // Each record is written every 100 s. From 60 s to 300 s, a share of e^-0.6 is gone: 43.9%.
    assertThat(fit.closeness().get(0).flaws().get(0)).containsPattern("About 4[34][.\\d]*% of");
  }

  @Test
  void missesThatDeletesWouldAddAreAFlaw() throws IOException {
    // The trace writes a record again at once. The workload's is gone half of the time.
    String[] operations = {"del", "set", "get", "get"};
    Fit fit = fit(row -> row / 1000 + "," + operations[row % 4] + ",k" + row / 4 % 10 + ",9");

    assertThat(fit.closeness().get(0).flaws()).singleElement().asString().contains("About 50% of");
  }

  @Test
  void aKeyCountsInFullHoweverHot() throws IOException {
    Census census = new Census(trace(row -> "0,get," + (row < 70_000 ? "hot" : row) + ",1"));

    assertThat(census.frequencies.requestsOnTop(new double[] {1, 2}))
        .containsExactly(70_000, 70_001);
    assertThat(census.frequencies.keys()).isEqualTo(30_001);
  }

  private Fit fit(IntFunction<String> row) throws IOException {
    return Fit.of(trace(row));
  }

  private Trace trace(IntFunction<String> row) throws IOException {
    String rows = IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining("\n"));
    Path file = Files.writeString(folder.resolve("t.csv"), "time,op,key,size,ttl\n" + rows);
    return (Trace) TraceReader.read(Value.text("w", Place.of("test"), file.toString())).workload();
  }

  private static Reading read(Fit fit) {
    YamlReader yaml = new YamlReader(Map.of());
    return new WorkloadReader(yaml)
        .read(yaml.read("w", Place.of("fit"), new StringReader(fit.yaml())));
  }
}
