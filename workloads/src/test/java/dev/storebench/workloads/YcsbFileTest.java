package dev.storebench.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.config.InputException;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YcsbFileTest {
  private static final String MIX = "readproportion=1\nupdateproportion=0\n";

  @TempDir Path folder;

  private Reading read(String content) throws IOException {
    return Readings.ofFile(folder.resolve("mine"), content);
  }

  @Test
  void aFileFromAWindowsEditorIsTheWorkloadThatItSpells() throws IOException {
    Reading reading =
        read(
            "\ufeffrequestdistribution : Zipfian  \r\n! a note \\\r\nreadproportion 0.5\r\n\r\n"
                + "  UpdateProportion = 0.\\\r\n    5\t\r\nrecordcount=250 ");
    assertThat(reading.workload().name()).isEqualTo("mine");
    assertThat(reading.workload().summary()).isEqualTo(Readings.workload("ycsb-a").summary());
    assertThat(reading.records().map(Value::text)).contains("250");
    assertThat(reading.records().map(v -> v.place().line())).contains(7);
    assertThat(reading.warnings()).isEmpty();
  }

  @Test
  void weightsThatAreLeftOutStillApplyWithAWarning() throws IOException {
    Reading reading = read("workload=com.yahoo.ycsb.workloads.CoreWorkload\nscanproportion=1");
    assertThat(reading.warnings())
        .singleElement()
        .asString()
        .contains("47.5% read, 2.5% update, 50% scan", "readproportion and updateproportion");
  }

  @Test
  void whatItSaysOfTheRunIsPassedOnUnlessItIsZero() throws IOException {
    Reading limited = read(MIX + "target=300\nthreadcount=4\nmaxexecutiontime=90");
    assertThat(limited.rate().map(Value::text)).contains("300");
    assertThat(limited.connections().map(Value::text)).contains("4");
    assertThat(limited.duration().map(Value::text)).contains("90s");
    Reading unlimited = read(MIX + "target=0\nmaxexecutiontime=0\nrecordcount=0\noperationcount=0");
    assertThat(unlimited).isEqualTo(read(MIX));
  }

  @Test
  void whatIsNotUsedIsNamedWithoutItsValue() throws IOException {
    Reading reading =
        read(
            MIX
                + "redis.password=hunter2\ntable=t\noperationcount=5\ninsertstart=7\ndataintegrity=true\nreadproportion=2");
    assertThat(String.join("\n", reading.warnings()))
        .contains(
            "mine:3: not used",
            "redis.password, table",
            "mine:5: operationcount",
            "mine:6: insertstart",
            "mine:7: dataintegrity",
            "mine:8: readproportion replaces the value at line 1")
        .doesNotContain("hunter2");
  }

  @Test
  void aHistogramIsReadFromBesideTheFile() throws IOException {
    Files.writeString(folder.resolve("hist.txt"), "BlockSize\t50\r\n0\t3\r\n1\t0\r\n2\t1\r\n\r\n");
    assertThat(
            ((PortableWorkload) read("fieldlengthdistribution=histogram").workload())
                .values()
                .size())
        .isEqualTo(new SizeDistribution.Histogram(Map.of(50, 3.0, 150, 1.0)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scanproprtion=1             | Did you mean "scanproportion"?
          exponential.fract=0.5       | Did you mean "exponential.frac"?
          mix: {read: 1}              | end its name in .yaml
          workload=org.example.Other  | only site.ycsb.workloads.CoreWorkload
          requestdistribution=zipfain | Did you mean "zipfian"?
          readproportion=0,5          | decimals with a point
          readallfields=ture          | true or false
          fieldcount=                 | has no value
          recordcount=many            | whole number
          table=C:\\users             | Write it twice
          """)
  void mistakesNameTheirLine(String line, String advice) {
    assertThatThrownBy(() -> read("# mine\n\n" + line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("mine:3: ")
        .hasMessageContaining(advice);
  }

  @Test
  void aFileWithNoPropertyIsRefused() {
    assertThatThrownBy(() -> read("# mine\n")).hasMessageContaining("sets no property");
  }
}
