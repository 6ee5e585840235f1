package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.statements.StatementWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** A workload that is not refused makes requests, and makes the same ones once it is saved. */
class MangledWorkloadTest {
  @TempDir Path folder;

  @Test
  void yaml() {
    Mangled.refusedOr(
        """
        keys: {distribution: hotspot, hot-keys: 1%, hot-requests: 0.9, moves-every: 1s, size: 20}
        value: {fields: 2, size: {distribution: pareto, max: 99, shape: 0.2, scale: 9}, compressible: 5%}
        mix: {read: 5, update: 3, scan: 1, insert: 2, delete: 1, append: 1, range: 1}
        scan-length: {distribution: zipf, min: 2, max: 50, exponent: 1.5}
        ttl: {60s: 3, none: 1}
        series: {count: 10, window: 5, limit: 4}
        """,
        text -> checkPortable(Readings.ofFile(folder.resolve("w.yaml"), text).workload()));
  }

  @Test
  void ycsb() {
    Mangled.refusedOr(
        """
        recordcount=1000
        fieldcount=3
        minfieldlength=2
        fieldlength=100
        fieldlengthdistribution=zipfian
        readproportion=0.5
        insertproportion=0.1
        scanproportion=0.5
        maxscanlength=100
        requestdistribution=exponential
        exponential.percentile=90
        exponential.frac=0.2
        zeropadding=8
        """,
        text -> checkPortable(Readings.ofFile(folder.resolve("mine"), text).workload()));
  }

  @Test
  void statements() throws IOException {
    Files.writeString(folder.resolve("cities.csv"), "city,people\nOslo,700000\nBern,130000\n");
    Mangled.refusedOr(
        """
        clock: {start: 2026-03-01, step: 10ms}
        parameters:
          id: {sequence: 5}
          user: {key: ycsb-zipfian, count: 10%}
          name: {text: [3, 9], of: user}
          amount: {integer: [-5, 500], distribution: zipf}
          price: {decimal: [0, 9.5], places: 1}
          total: {multiply: [amount, price, 2]}
          state: {choice: {1: 3, 2: 1}, type: integer}
          place: {csv: cities.csv, column: city, type: {people: integer}}
          at: {time: past, resolution: 1s}
          slot: {period: at, unit: 15m, format: yyyy-MM-dd}
          window: {time-range: 30s}
          label: {template: 'u-:user/:place.people'}
          lines: {list: [user, price], size: [1, 5], distinct: true}
        mix: {add: 1, show: 4}
        load: {add: 50%}
        models: {table: {sql: {add: a, show: b}}}
        """,
        text -> {
          Workload workload = Readings.ofFile(folder.resolve("w.yaml"), text).workload();
          assertThat(values(saved(workload))).isEqualTo(values(workload));
        });
  }

  private void checkPortable(Workload read) throws IOException {
    PortableWorkload workload = (PortableWorkload) read;
    assertThat(saved(workload)).isEqualTo(workload);
    int most = workload.values().size().max();
    assertThat(workload.values().size().mean()).isBetween(0.999, most + 0.001);
    Cursor cursor = new RequestStream(new DataSet(workload, 100, 1), 1, 1).cursor();
    Request request = new Request(workload.layout());
    for (int index = 0; index < 30; index++) {
      cursor.fill(index, index * 100_000_000L, request);
      cursor.acknowledged();
      assertThat(workload.mix().weights()).containsKey(request.operation());
      assertThat(request.key().length()).isPositive();
      assertThat(request.value(0).length()).isBetween(0, most);
    }
  }

  private Workload saved(Workload workload) throws IOException {
    Path file = folder.resolve("saved.yaml");
    Files.writeString(file, new Yaml().dump(workload.toTree()));
    // A refusal here is no fault of the input.
    assertThatCode(() -> Readings.ofFlag(file.toString())).doesNotThrowAnyException();
    return Readings.ofFlag(file.toString()).workload();
  }

  private static List<Object> values(Workload read) {
    StatementWorkload workload = (StatementWorkload) read;
    Draw draw = workload.draws(100, 1, Map.of()).request(1, 7);
    List<Object> values = new ArrayList<>();
    workload.application().parameters().references().forEach(name -> values.add(draw.value(name)));
    return values;
  }
}
