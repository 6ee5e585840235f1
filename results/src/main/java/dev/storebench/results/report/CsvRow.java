package dev.storebench.results.report;

import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.storebench.results.model.Requests;
import dev.storebench.results.model.TrialResult;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of a CSV file, by column name, written so that no locale reads it as another. */
final class CsvRow {
  static final List<String> TRIAL_COLUMNS = List.of("store", "model", "workload", "rate", "trial");

  private static final Pattern FORMULA = Pattern.compile("\\s*[-=+@]|[\\t\\r\\n]");

  private final Map<String, String> values = new LinkedHashMap<>();

  /** A row that starts with the columns that name a trial. */
  static CsvRow of(TrialResult trial) {
    return new CsvRow()
        .text("store", trial.store())
        .text("model", trial.model())
        .text("workload", trial.workload())
        .exact("rate", trial.rate())
        .count("trial", (long) trial.trial());
  }

  /** Starts a file with its header. A row that lacks a column leaves it empty. */
  static SequenceWriter open(Collection<String> columns, Writer out) throws IOException {
    // Without a byte order mark, Excel reads UTF-8 in the system's own code page.
    out.write('\uFEFF');
    CsvSchema schema =
        CsvSchema.builder().addColumns(columns, CsvSchema.ColumnType.STRING).build().withHeader();
    return new CsvMapper()
        .writer(schema)
        .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
        .writeValues(out);
  }

  /**
   * A number without a decimal mark: 4.3 is {@code 43E-1}. Where the mark is a comma, a spreadsheet
   * would take 4.3 for a date or for text, and 1.125 for 1125.
   */
  static String number(BigDecimal value) {
    BigDecimal exact = value.stripTrailingZeros();
    return exact.scale() <= 0
        ? exact.toPlainString()
        : exact.unscaledValue() + "E-" + exact.scale();
  }

  /** Writes so many tenths as {@link #number} would, at a fraction of its cost. */
  static void appendTenths(StringBuilder row, long tenths) {
    if (tenths % 10 == 0) {
      row.append(tenths / 10);
    } else {
      row.append(tenths).append("E-1");
    }
  }

  void writeTo(SequenceWriter csv) throws IOException {
    csv.write(values);
  }

  Set<String> columns() {
    return values.keySet();
  }

  /** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
  CsvRow text(String column, @Nullable String text) {
    String value = Objects.requireNonNullElse(text, "");
    values.put(column, FORMULA.matcher(value).lookingAt() ? "'" + value : value);
    return this;
  }

  CsvRow count(String column, @Nullable Long count) {
    values.put(column, count == null ? "" : count.toString());
    return this;
  }

  CsvRow exact(String column, @Nullable Double value) {
    values.put(column, value == null ? "" : number(BigDecimal.valueOf(value)));
    return this;
  }

  CsvRow measured(String column, @Nullable Double value) {
    values.put(column, value == null ? "" : number(Numbers.rounded(value)));
    return this;
  }

  /** Empty only where there was no request to measure. */
  CsvRow latency(String column, @Nullable Double millis, long scheduled) {
    return millis == null && scheduled > 0 ? text(column, Words.NOT_MET) : measured(column, millis);
  }

  CsvRow requests(String prefix, Requests requests) {
    return count(prefix + "scheduled", requests.scheduled())
        .count(prefix + "ok", requests.ok())
        .count(prefix + "failed", requests.failed())
        .count(prefix + "unknown", requests.unknown())
        .count(prefix + "not_sent", requests.notSent());
  }
}
