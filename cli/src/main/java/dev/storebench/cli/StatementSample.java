package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.parameters.Draw;
import dev.storebench.workloads.parameters.Draws;
import dev.storebench.workloads.parameters.Parameters;
import dev.storebench.workloads.statements.Cells;
import dev.storebench.workloads.statements.StatementWorkload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first trial's requests of a workload of statements, with every parameter. */
final class StatementSample {
  private StatementSample() {}

  /** The column {@code key} repeats the first parameter that is a key. */
  static void print(StatementWorkload workload, long records, long seed, Sheet sheet) {
    Parameters parameters = workload.application().parameters();
    if (!parameters.queried().isEmpty()) {
      throw new InputException(
          "sample asks no store, so it cannot draw "
              + String.join(", ", parameters.queried())
              + " from a query.");
    }
    List<String> references =
        parameters.references().stream()
            .filter(
                one ->
                    !one.contains(".")
                        || !parameters.references().contains(one.substring(0, one.indexOf('.'))))
            .toList();
    Optional<String> key =
        references.stream()
            .filter(one -> parameters.keyCount(one, records).isPresent())
            .findFirst();
    Draws draws = workload.draws(records, seed, Map.of());
    LongToIntFunction mix = workload.mix(seed, 1);
    List<NamedOperation> operations = workload.operations();
    line(
        Stream.concat(Stream.of("operation", "key"), references.stream().map(one -> ":" + one)),
        sheet);
    for (long index = 0; sheet.wants(index); index++) {
      Draw draw = draws.request(1, index);
      Stream<String> values = references.stream().map(one -> cell(draw.value(one)));
      line(
          Stream.concat(
              Stream.of(
                  operations.get(mix.applyAsInt(index)).name(),
                  key.map(one -> cell(draw.value(one))).orElse("")),
              values),
          sheet);
    }
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Number) {
      return Cells.text(value);
    }
    // A spreadsheet would take text that starts like a formula for one.
    return '"'
        + String.valueOf(value).replaceFirst("^[=+@\\t\\r-]", "'$0").replace("\"", "\"\"")
        + '"';
  }

  private static void line(Stream<String> cells, Sheet sheet) {
    sheet.line(cells.collect(Collectors.joining(",")));
  }
}
