package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.Vector;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import site.ycsb.ByteIterator;
import site.ycsb.DB;
import site.ycsb.Status;
import site.ycsb.WorkloadException;
import site.ycsb.measurements.Measurements;
import site.ycsb.workloads.CoreWorkload;

/** Gives the same properties to YCSB and to storebench, and compares what each asks of a store. */
class YcsbOracleTest {
  private static final int RECORDS = 1000;
  private static final int REQUESTS = 100_000;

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
  }

  /** Counts operations, keys, numbers of fields and lengths, each under a label. */
  private static final class Tally extends DB {
    final Map<String, Integer> counts = new HashMap<>();

    Status count(String... labels) {
      for (String label : labels) {
        counts.merge(label, 1, Integer::sum);
      }
      return Status.OK;
    }

    @Override
    public Status read(
        String table, String key, Set<String> fields, Map<String, ByteIterator> out) {
      return count("read", key, "reads " + (fields == null ? 10 : fields.size()));
    }

    @Override
    public Status scan(
        String table,
        String key,
        int limit,
        Set<String> fields,
        Vector<HashMap<String, ByteIterator>> out) {
      return count("scan", key, "limit " + limit);
    }

    @Override
    public Status update(String table, String key, Map<String, ByteIterator> values) {
      values.forEach((field, value) -> count(field, "size " + value.bytesLeft()));
      return count("update", key);
    }

    @Override
    public Status insert(String table, String key, Map<String, ByteIterator> values) {
      return count("insert", key);
    }

    @Override
    public Status delete(String table, String key) {
      return count("delete", key);
    }

    void count(Request request) {
      String key = request.key().toString();
      Operation operation = request.operation();
      boolean both = operation == Operation.READ_MODIFY_WRITE;
      if (both || operation == Operation.READ) {
        count("read", key, "reads " + request.readFields().count());
      }
      if (both || operation == Operation.UPDATE) {
        Fields fields = request.writtenFields();
        for (int field = fields.from(); field < fields.to(); field++) {
          count("field" + field, "size " + request.value(field).length());
        }
        count("update", key);
      }
      if (operation == Operation.SCAN) {
        count("scan", key, "limit " + request.limit());
      }
      if (operation == Operation.INSERT) {
        count("insert", key);
      }
    }
  }

  private static Oracle oracle(String text) throws IOException, WorkloadException {
    Measurements.setProperties(new Properties());
    return new Oracle(text);
  }

  private static String file(String settings) {
    return "recordcount=" + RECORDS + "\noperationcount=0\n" + settings.replace(' ', '\n');
  }

  private DataSet data(String text) throws IOException {
    return new DataSet(
        (PortableWorkload) Readings.ofFile(folder.resolve("w"), text).workload(), RECORDS, 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "zeropadding=24", "insertorder=ordered", "insertorder=ordered zeropadding=7"})
  void keysAreYcsbs(String settings) throws Exception {
    Oracle ycsb = oracle(file(settings));
    DataSet data = data(file(settings));
    Random random = new Random(1);
    Bytes key = new Bytes();
    for (int i = 0; i < 5000; i++) {
      long number = i <= 1000 ? i : random.nextLong() >>> (1 + random.nextInt(63));
      data.key(number, key);
      assertThat(key).hasToString(ycsb.key(number));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "requestdistribution=zipfian readproportion=0.5 updateproportion=0.5",
        "requestdistribution=zipfian readproportion=0.5 updateproportion=0 readmodifywriteproportion=0.5",
        "requestdistribution=zipfian readproportion=0 updateproportion=0 scanproportion=1 maxscanlength=100",
        "requestdistribution=latest readallfields=false writeallfields=true",
        "requestdistribution=hotspot hotspotdatafraction=0.05",
        "requestdistribution=exponential",
        "requestdistribution=exponential exponential.frac=0.1 exponential.percentile=80",
        "requestdistribution=sequential",
        "updateproportion=1 fieldlengthdistribution=zipfian minfieldlength=5",
        "updateproportion=1 fieldlengthdistribution=uniform fieldlength=20",
        "scanproportion=2 scanlengthdistribution=zipfian minscanlength=3",
        "insertproportion=1 fieldlength=1"
      })
  void frequenciesAreYcsbsWithinSamplingError(String settings) throws Exception {
    Oracle ycsb = oracle(file(settings));
    DataSet data = data(file(settings));
    Cursor cursor = new RequestStream(data, 1, 1).cursor();
    Request request = new Request(data.workload().layout());
    Tally theirs = new Tally();
    Tally ours = new Tally();
    for (int i = 0; i < REQUESTS; i++) {
      ycsb.doTransaction(theirs, null);
      cursor.fill(i, request);
      cursor.acknowledged();
      ours.count(request);
    }
    Set<String> labels = new HashSet<>(theirs.counts.keySet());
    labels.addAll(ours.counts.keySet());
    // YCSB cannot be seeded, so the margin is one that chance passes less than once in a million.
    assertThat(labels)
        .isNotEmpty()
        .allSatisfy(
            label -> {
              int their = theirs.counts.getOrDefault(label, 0);
              int our = ours.counts.getOrDefault(label, 0);
              assertThat((double) Math.abs(our - their))
                  .as(label)
                  .isLessThan(7 * Math.sqrt(our + their));
            });
  }
}
