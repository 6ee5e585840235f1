package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.InputException;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class WorkloadReaderTest {
  @TempDir Path folder;

  @Test
  void ycsbsSixAreBuiltIn() {
    assertThat(WorkloadReader.builtIn())
        .filteredOn(w -> w.name().startsWith("ycsb"))
        .extracting(w -> w.name() + ": " + w.summary().replace("; 10 fields of 100 bytes", ""))
        .containsExactly(
            "ycsb-a: 50% read, 50% update; ycsb-zipfian keys",
            "ycsb-b: 95% read, 5% update; ycsb-zipfian keys",
            "ycsb-c: 100% read; ycsb-zipfian keys",
            "ycsb-d: 95% read, 5% insert; latest keys",
            "ycsb-e: 5% insert, 95% scan; ycsb-zipfian keys",
            "ycsb-f: 50% read, 50% read-modify-write; ycsb-zipfian keys");
    assertThat(Readings.workload("YCSB_E").scanLength())
        .isEqualTo(new SizeDistribution.Uniform(1, 100));
  }

  @Test
  void aYamlFileGivesItsNameAndItsLayout() throws IOException {
    PortableWorkload workload =
        (PortableWorkload)
            Readings.ofFile(
                    folder.resolve("Carts.YML"),
                    "\ufeffvalue: {fields: 2, size: {distribution: uniform, min: 1kb, max: 3kb}}\r\n"
                        + "mix: {Upsert: 90%, delete: 10%, scan: 0}\r\n")
                .workload();
    assertThat(workload.name()).isEqualTo("Carts");
    assertThat(workload.layout().fields()).containsExactly("field0", "field1");
    assertThat(workload.layout().operations())
        .containsExactlyInAnyOrder(Operation.UPSERT, Operation.DELETE);
    assertThat(workload.recordBytes()).isEqualTo(4096);
    assertThat(workload.missesExpected()).isTrue();
  }

  @Test
  void aSavedWorkloadHoldsTheFilesOfItsStatementsAndQueries() throws IOException {
    Files.writeString(folder.resolve("ids.sql"), "SELECT id FROM t");
    Files.writeString(folder.resolve("show.sql"), "SELECT '${A}', :id");
    String text =
        """
        data: existing
        parameters: {id: {query: ids.sql}}
        mix: {show: 1}
        models: {table: {sql: {show: show.sql}}}
        """;
    assertThat(Readings.ofFile(folder.resolve("w.yaml"), text).workload().toTree().toString())
        .contains("query=SELECT id FROM t", "show=SELECT '$${A}', :id");
  }

  @Test
  void aliasesCannotMultiplyStatements() throws IOException {
    String statements = "SELECT 1;".repeat(10_000);
    Files.writeString(folder.resolve("big.sql"), statements);
    for (String one : List.of("big.sql", statements)) {
      String text = "mix: {a: 1}\nmodels: {m: {sql: {a: [&s " + one + ", *s".repeat(30) + "]}}}";
      assertThatThrownBy(() -> Readings.ofFile(folder.resolve("w.yaml"), text))
          .hasMessageContaining("w.yaml:2: the statements pass the limit of 2 MB");
    }
  }

  @Test
  void recordsAndRateAreDefaultsForTheSuite() {
    Reading reading = Readings.ofFlag("{mix: {read: 1}, records: 5k, rate: 200}");
    assertThat(reading.records().map(Value::text)).contains("5k");
    assertThat(reading.rate().map(Value::text)).contains("200");
  }

  @Test
  void onlyAMixThatDrainsTheRecordsIsWarnedOf() {
    assertThat(Readings.ofFlag("{mix: {delete: 2, insert: 1}}").warnings())
        .singleElement()
        .asString()
        .contains("for good");
    assertThat(Readings.ofFlag("{mix: {delete: 1, insert: 1}}").warnings()).isEmpty();
    assertThat(Readings.ofFlag("{mix: {delete: 2, upsert: 1}}").warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ycsb-d",
        "ycsb-e",
        "{keys: {distribution: zipf, moves-every: 30s, form: words}, mix: {scan: 1}, scan-prefix: 3}",
        "{keys: {distribution: hotspot, moves-every: 100ms, moves-by: 0.001%}, mix: {read: 1}}",
        "{keys: {size: 20}, ttl: {60s: 3, 1d: 1, none: 2}, mix: {upsert: 1}}",
        "{value: {size: {distribution: pareto, shape: -0.25, scale: 25.45, max: 1kb}}, ttl: 1h, mix: {upsert: 1}}",
        "{name: 'a $${B} $1: #', keys: {distribution: zipf, exponent: 1.125}, mix: {read: 1e-9, update: 3e12}}",
        "{keys: {distribution: hotspot, hot-keys: 0.01%, order: ordered, padding: 9}, mix: {scan: 1}, scan-length: 5}",
        "{keys: exponential, value: {size: {distribution: histogram, weights: {1kb: 1, 10: 3, 7: 0}}}, mix: {read: 1}}",
        "{keys: sequential, value: {size: {distribution: zipf, max: 99, exponent: 2}, compressible: 33%}, mix: {read: 1}}",
        "{value: {size: {distribution: ycsb-zipfian, max: 9}, read: one, update: all, field-prefix: c_}, mix: {read: 1}}"
      })
  void aWorkloadSurvivesYamlAndSerialization(String text) throws Exception {
    PortableWorkload workload = (PortableWorkload) Readings.workload(text);
    String dumped = new Yaml().dump(workload.toTree());
    assertThat(Readings.ofFile(folder.resolve("w.yaml"), dumped).workload()).isEqualTo(workload);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(workload);
    }
    assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
        .isEqualTo(workload);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ycbs-a                                                     | Did you mean "ycsb-a"?
          gone/w.yaml                                                | no such file as gone/w.yaml
          {keys: zipf}                                               | "mix" is missing
          {mix: {raed: 1}}                                           | Did you mean "read"?
          {mix: {read: 0}}                                           | no weight is above 0
          {mix: {read: -1}}                                          | from 0 to
          {mix: {read: 95%, update: 5}}                              | on all or on none
          {mix: {read: 1}, keys: zipfian}                            | zipf, ycsb-zipfian
          {mix: {read: 1}, keys: {exponent: 2}}                      | uniform has no "exponent"
          {mix: {read: 1}, keys: {distribution: zipf, exponent: -1}} | from 0 to 1000
          {mix: {read: 1}, keys: {distribution: exponential, hot-requests: 100%}} | below 100%
          {mix: {read: 1}, keys: {distribution: exponential, hot-keys: 0}} | above 0%
          {mix: {read: 1}, keys: {moves-every: 1s}}                  | uniform has no fixed hot set
          {mix: {read: 1}, keys: {distribution: zipf, moves-by: 1%}} | "moves-every" is missing
          {mix: {read: 1}, keys: {distribution: zipf, moves-every: 1s, moves-by: 100%}} | below 100%
          {mix: {read: 1}, keys: {form: words, size: 20}}            | words have no "size"
          {mix: {read: 1}, scan-prefix: 3}                           | this mix has no scan
          {mix: {read: 1}, keys: {size: 11}}                         | Write 12 or more
          {mix: {read: 1}, keys: {size: 20, padding: 3}}             | already pads
          {mix: {read: 1}, ttl: {60s: 1, 1m: 2}}                     | "1m" has two weights
          {mix: {read: 1}, ttl: {60: 1}}                             | needs a unit
          {mix: {scan: 1}, scan-length: {distribution: pareto, max: 9, shape: 1}} | "scale" is missing
          {mix: {scan: 1}, scan-length: {distribution: zipf, max: 9, shape: 1}} | zipf has no "shape"
          {mix: {read: 1}, value: {fields: 0}}                       | from 1 to 1000
          {mix: {read: 1}, value: {fields: 1000, size: 64mb}}        | 64 MB a record
          {mix: {read: 1}, value: {field-prefix: a-b}}               | underscores
          {mix: {read: 1}, value: {compressible: 50}}                | such as 20%
          {mix: {scan: 1}, scan-length: {distribution: uniform, min: 9, max: 2}} | is above the greatest
          """)
  void mistakesAreRefusedWithWhatToWrite(String text, String advice) {
    assertThatThrownBy(() -> Readings.ofFlag(text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("--workload: ")
        .hasMessageContaining(advice);
  }
}
