package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import site.ycsb.Utils;
import site.ycsb.WorkloadException;
import site.ycsb.generator.NumberGenerator;
import site.ycsb.generator.ScrambledZipfianGenerator;
import site.ycsb.generator.UniformLongGenerator;
import site.ycsb.generator.ZipfianGenerator;
import site.ycsb.measurements.Measurements;
import site.ycsb.workloads.CoreWorkload;

/** Gives the same properties to YCSB and to storebench, and compares what each asks of a store. */
class YcsbOracleTest {
  private static final int RECORDS = 1000;
  private static final int REQUESTS = 200_000;

  /** The newest records, whose keys are told apart. */
  private static final int KNOWN = 20_000;

  private static final String READS = "readproportion=1 updateproportion=0 ";
  private static final String D =
      "requestdistribution=latest readproportion=0.95 updateproportion=0 insertproportion=0.05";
  private static final String E =
      "requestdistribution=zipfian readproportion=0 updateproportion=0 scanproportion=0.95"
          + " insertproportion=0.05 maxscanlength=100";

  @TempDir Path folder;

  private static final class Oracle extends CoreWorkload {
    Oracle(String text) throws IOException, WorkloadException {
      Properties properties = new Properties();
      properties.load(new StringReader(text));
      init(properties);
    }

    String key(long recordNumber) {
      return buildKeyName(recordNumber);
    }

    void chooseKeysBy(NumberGenerator generator) {
      keychooser = generator;
    }

    void chooseScanLengthsBy(NumberGenerator generator) {
      scanlength = generator;
    }
  }

  private record Both(Asked ours, Asked theirs) {
    Iterable<String> differences() {
      return ours.differences(theirs);
    }

    void assertAlike() {
      assertThat(ours.of("read field")).isNotEmpty();
      assertThat(differences()).isEmpty();
      int inserts = Math.min(ours.inserted.size(), theirs.inserted.size());
      assertThat(ours.inserted.subList(0, inserts)).isEqualTo(theirs.inserted.subList(0, inserts));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "zeropadding=24", "insertorder=ordered", "insertorder=ordered zeropadding=7"})
  void keysAreYcsbs(String settings) throws Exception {
    Oracle ycsb = oracle(RECORDS, settings);
    DataSet data = new DataSet(workload(settings), RECORDS, 1);
    Random random = new Random(1);
    Bytes key = new Bytes();
    for (int i = 0; i < 5000; i++) {
      long number = i <= 1000 ? i : random.nextLong() >>> (1 + random.nextInt(63));
      data.key(number, key);
      assertThat(key).hasToString(ycsb.key(number));
    }
  }

  /**
   * With inserts YCSB departs from us, as the tests named "only" show. So D has records enough to
   * grow little, and E has no operationcount, which leaves YCSB one rarely chosen record more.
   */
  @ParameterizedTest
  @CsvSource({
    "ycsb-a, 1000, requestdistribution=zipfian readproportion=0.5 updateproportion=0.5",
    "ycsb-b, 1000, requestdistribution=zipfian readproportion=0.95 updateproportion=0.05",
    "ycsb-c, 1000, requestdistribution=zipfian " + READS,
    "ycsb-d, 2000000, " + D,
    "ycsb-e, 20000, " + E,
    "ycsb-f, 1000, requestdistribution=zipfian readproportion=0.5 updateproportion=0"
        + " readmodifywriteproportion=0.5"
  })
  void builtInWorkloadsAreYcsbs(String name, int records, String settings) throws Exception {
    run(Readings.workload(name), oracle(records, settings), records).assertAlike();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "insertproportion=0.05 readallfields=false writeallfields=true",
        "requestdistribution=latest",
        "requestdistribution=latest insertstart=300 insertcount=200",
        "requestdistribution=hotspot insertproportion=0.05",
        "requestdistribution=hotspot hotspotdatafraction=0.0555 hotspotopnfraction=0.5",
        "requestdistribution=exponential insertstart=300 insertcount=200",
        "requestdistribution=exponential exponential.frac=0.1 exponential.percentile=80"
            + " insertproportion=0.05",
        "requestdistribution=sequential insertproportion=0.05",
        "updateproportion=9 fieldcount=2 fieldlengthdistribution=zipfian minfieldlength=5",
        "updateproportion=9 fieldcount=2 fieldlengthdistribution=uniform fieldlength=20",
        "scanproportion=9 scanlengthdistribution=zipfian minscanlength=3",
        "scanproportion=9 minscanlength=3 maxscanlength=30"
      })
  void frequenciesAreYcsbsWithinSamplingError(String settings) throws Exception {
    run(settings, unchanged -> {}).assertAlike();
  }

  @Test
  void histogramIsYcsbsIfItsLastBucketIsEmpty() throws Exception {
    run(histogram("0\t500000\n1\t300000\n2\t200000\n3\t0\n"), unchanged -> {}).assertAlike();
  }

  @Test
  void onlyYcsbShortensTheLastBucketOfAHistogram() throws Exception {
    Both both = run(histogram("0\t500000\n1\t300000\n2\t200000\n"), unchanged -> {});
    assertThat(both.ours.of("field0")).containsOnlyKeys(10, 20, 30);
    assertThat(both.theirs.of("field0")).containsOnlyKeys(10, 20);
  }

  @Test
  void theCommandFoldsZipfianOntoTheExpectedInsertsAsYcsbDoes() throws Exception {
    String settings = E + " operationcount=" + REQUESTS;
    Path file = Files.writeString(folder.resolve("w"), file(RECORDS, settings));
    YcsbJob job = new YcsbSettings(List.of(file), List.of()).job(YcsbJob.Kind.RUN, List.of());
    RequestStream stream =
        new RequestStream(new DataSet(job.requests(), RECORDS, 1), 1, job.part());

    Oracle ycsb = oracle(RECORDS, settings);
    List<String> known = LongStream.range(0, RECORDS).mapToObj(ycsb::key).toList();
    Both both = new Both(new Asked(known, false), new Asked(known, false));
    Cursor cursor = stream.cursor();
    Request request = new Request(job.requests().layout());

    // A key's count depends on when it was inserted, so ours inserts just when YCSB does.
    long index = 0;
    for (int i = 0; i < REQUESTS; i++) {
      ycsb.doTransaction(both.theirs, null);
      boolean inserts = both.theirs.inserted.size() > both.ours.inserted.size();
      while ((cursor.operationAt(index) == Operation.INSERT) != inserts) {
        index++;
      }
      cursor.fill(index++, request);
      cursor.acknowledged();
      both.ours.add(request);
    }

    assertThat(job.part().spare()).isEqualTo(20_000);
    both.assertAlike();
    assertThat(Collections.max(both.ours.of("scan").keySet())).isGreaterThan(RECORDS);
    assertThat(both.ours.of("scan")).doesNotContainKey(Asked.OTHER);
  }

  @Test
  void onlyASuiteExpectsNoInserts() throws Exception {
    Both both = run(E + " operationcount=1000", unchanged -> {});
    assertThat(both.differences()).containsExactly("scan");
    assertThat(hottest(both.ours)).isEqualTo(Utils.fnvhash64(0) % (RECORDS + 1));
    assertThat(hottest(both.theirs)).isEqualTo(Utils.fnvhash64(0) % (RECORDS + 1 + 100));
    assertThat(Collections.max(both.ours.of("scan").keySet())).isLessThan(RECORDS);
    assertThat(Collections.max(both.theirs.of("scan").keySet())).isGreaterThan(RECORDS);
  }

  /** One of YCSB's constants keeps the first number of records, which stretches the ages. */
  @Test
  void onlyYcsbsLatestSkipsYoungRecordsOnceTheyHaveMultiplied() throws Exception {
    Both both = run(D, unchanged -> {});
    assertThat(both.differences()).containsExactly("read");
    assertThat(both.theirs.of("read").get(2)).isLessThan(both.ours.of("read").get(2) / 5);
  }

  @Test
  void onlyYcsbsLatestNeverReadsTheOldestRecord() throws Exception {
    String settings = READS + "requestdistribution=latest";
    Both both = run(workload(settings), oracle(10, settings), 10);
    assertThat(both.ours.of("read")).hasSize(10);
    assertThat(both.theirs.of("read")).hasSize(9).doesNotContainKey(9);
  }

  @Test
  void comparisonCatchesAFoldThatIsOffByOne() throws Exception {
    NumberGenerator wrong = new ScrambledZipfianGenerator(0, RECORDS - 1);
    Both both = run(READS + "requestdistribution=zipfian", ycsb -> ycsb.chooseKeysBy(wrong));
    assertThat(both.differences()).containsExactly("read");
  }

  @Test
  void comparisonCatchesOneRecordThatIsNeverChosen() throws Exception {
    NumberGenerator wrong = new UniformLongGenerator(0, RECORDS - 2);
    assertThat(run(READS, ycsb -> ycsb.chooseKeysBy(wrong)).differences()).containsExactly("read");
  }

  /** Each has the sum of its ten billion weights. The first shows that all else is right. */
  @ParameterizedTest
  @CsvSource({"0.99, 26.469, 0", "0.97, 33.750, 1"})
  void comparisonCatchesAWrongExponentOfKeys(double exponent, double sum, int differences)
      throws Exception {
    NumberGenerator folded =
        new ZipfianGenerator(0, ScrambledZipfianGenerator.ITEM_COUNT, exponent, sum) {
          @Override
          public Long nextValue() {
            return Utils.fnvhash64(super.nextValue()) % (RECORDS + 1);
          }
        };
    Both both = run(READS + "requestdistribution=zipfian", ycsb -> ycsb.chooseKeysBy(folded));
    assertThat(both.differences()).hasSize(differences);
  }

  @Test
  void comparisonCatchesAWrongExponentOfLengths() throws Exception {
    NumberGenerator wrong = new ZipfianGenerator(1, 1000, 0.95);
    Both both =
        run(
            "readproportion=0 updateproportion=0 scanproportion=1 scanlengthdistribution=zipfian",
            ycsb -> ycsb.chooseScanLengthsBy(wrong));
    assertThat(both.differences()).containsExactly("scan length");
  }

  private static long hottest(Asked asked) {
    return Collections.max(asked.of("scan").entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private String histogram(String buckets) throws IOException {
    Path file = Files.writeString(folder.resolve("sizes"), "BlockSize\t10\n" + buckets);
    return "updateproportion=9 fieldcount=2 fieldlengthdistribution=histogram fieldlengthhistogram="
        + file;
  }

  private Both run(String settings, Consumer<Oracle> change) throws Exception {
    Oracle ycsb = oracle(RECORDS, settings);
    change.accept(ycsb);
    return run(workload(settings), ycsb, RECORDS);
  }

  private static Both run(PortableWorkload workload, Oracle ycsb, int records) {
    RequestStream stream = new RequestStream(new DataSet(workload, records, 1), 1, 1);
    List<String> known =
        LongStream.range(Math.max(0, records - KNOWN), records).mapToObj(ycsb::key).toList();
    // The sides insert at different moments, so a key's age compares where its name does not.
    boolean byAge = workload.keys().distribution() instanceof KeyDistribution.ByAge;
    Both both = new Both(new Asked(known, byAge), new Asked(known, byAge));
    Cursor cursor = stream.cursor();
    Request request = new Request(workload.layout());
    for (int i = 0; i < REQUESTS; i++) {
      ycsb.doTransaction(both.theirs, null);
      cursor.fill(i, request);
      cursor.acknowledged();
      both.ours.add(request);
    }
    return both;
  }

  private static Oracle oracle(int records, String settings) throws IOException, WorkloadException {
    Measurements.setProperties(new Properties());
    return new Oracle("operationcount=0\n" + file(records, settings));
  }

  private PortableWorkload workload(String settings) throws IOException {
    return (PortableWorkload)
        Readings.ofFile(folder.resolve("w"), file(RECORDS, settings)).workload();
  }

  private static String file(int records, String settings) {
    return "recordcount=" + records + "\n" + settings.replace(' ', '\n');
  }
}
