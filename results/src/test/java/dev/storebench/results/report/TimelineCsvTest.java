package dev.storebench.results.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.MadeTrial;
import dev.storebench.results.folder.MadeTrial.Answer;
import dev.storebench.results.folder.RunFolder;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineCsvTest {
  @ParameterizedTest
  @CsvSource({
    "240, 240, 0.1, read_p99_ms, 20",
    "239, 24, 1, read_worst_p99_ms, 4",
    "23, 4, 10, read_worst_p99_ms, 2"
  })
  void rowsWidenToFitAndKeepTheirSumsAndTheOutage(
      int most, int expected, double widthS, String p99, int notMet, @TempDir Path folder)
      throws IOException {
    RunFolder run = MadeTrial.newRun(folder);
    MadeTrial trial =
        new MadeTrial(
            100, 12, (number, at, write) -> at >= 3.5 && at < 4.5 ? Answer.REFUSED : Answer.FAST);
    trial.store("a").writeTo(run);
    trial.store("b").writeTo(run);
    StringWriter out = new StringWriter();

    TimelineCsv.write(Analysis.of(run).trials(), most, out);

    List<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .<Map<String, String>>readValues(out.toString().replace("\uFEFF", ""))
            .readAll();
    assertThat(rows).hasSize(expected);
    assertThat(Double.parseDouble(rows.get(1).get("at_s"))).isEqualTo(widthS);
    assertThat(sum(rows, "read_scheduled")).isEqualTo(1200);
    assertThat(sum(rows, "read_failed")).isEqualTo(100);
    assertThat(sum(rows, "write_ok")).isEqualTo(1100);
    assertThat(rows).filteredOn(row -> row.get(p99).equals("not met")).hasSize(notMet);
  }

  private static long sum(List<Map<String, String>> rows, String column) {
    return rows.stream().mapToLong(row -> Long.parseLong(row.get(column))).sum();
  }
}
