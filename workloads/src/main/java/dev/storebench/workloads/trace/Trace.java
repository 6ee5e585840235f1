package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Units;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.Workload;
import dev.storebench.workloads.WorkloadReader;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Recorded requests, on records of one field.
 *
 * @param file an absolute path
 */
public record Trace(String name, String file, Survey survey) implements Workload {
  /** A pass over the rows that were surveyed. */
  public TraceRows rows() {
    return TraceRows.open(Path.of(file), survey.rows());
  }

  /** How much faster than recorded it runs at this mean rate. */
  public double speed(double rate) {
    return rate / survey.rate();
  }

  /** How the rate changes in a replay at this mean rate, in words. */
  public String shape(double rate) {
    String speed = rounded(speed(rate));
    return speed.equals("1") ? "as recorded" : "as recorded, at " + speed + " times the speed";
  }

  /** A workload whose records are like this one's, of the mean size. */
  public PortableWorkload alike() {
    YamlReader yaml = new YamlReader(Map.of());
    String block = "{mix: {upsert: 1}, value: {fields: 1, size: " + recordBytes() + "}}";
    return (PortableWorkload)
        new WorkloadReader(yaml).read(yaml.flag("workload", name, block)).workload();
  }

  @Override
  public Layout layout() {
    return new Layout(List.of("field0"), survey.operations().keySet(), survey.expires());
  }

  @Override
  public List<NamedOperation> operations() {
    return NamedOperation.of(survey.operations().keySet());
  }

  @Override
  public boolean missesExpected() {
    return survey.stock().mayMiss() || removesRecords();
  }

  /** Whether any record is deleted, or expires. */
  public boolean removesRecords() {
    return survey.expires() || survey.operations().containsKey(Operation.DELETE);
  }

  @Override
  public Optional<String> whyDataCannotBeShared() {
    return Optional.of("each replay must start from the records that the trace first finds");
  }

  @Override
  public long recordBytes() {
    Survey.Stock stock = survey.stock();
    return Math.max(
        1, stock.loaded() == 0 ? survey.meanBytes() : stock.loadedBytes() / stock.loaded());
  }

  @Override
  public double compressible() {
    return 0;
  }

  @Override
  public long loaded(long records) {
    return survey.stock().loaded();
  }

  @Override
  public String summary() {
    return String.format(
        Locale.ROOT,
        "a trace of %,d rows over %s, in ticks of %s; %s; %,d bytes on average",
        survey.rows(),
        Units.format(Duration.ofNanos(survey.timing().lengthNanos())),
        Units.format(Duration.ofNanos(survey.timing().tickNanos())),
        survey.operations().entrySet().stream()
            .map(e -> rounded(100.0 * e.getValue() / survey.rows()) + "% " + e.getKey().label())
            .collect(Collectors.joining(", ")),
        survey.meanBytes());
  }

  /** The speed is left out, since the suite's rate says it. */
  @Override
  public Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("name", YamlReader.literal(name));
    tree.put("trace", YamlReader.literal(file));
    tree.put("rows", survey.rows());
    tree.put("checksum", checksum());
    return tree;
  }

  String checksum() {
    return "x" + HexFormat.of().toHexDigits(survey.checksum());
  }

  InputException changed() {
    return new InputException(Place.of(file), "the trace has changed since the run began.");
  }

  private static String rounded(double number) {
    return new BigDecimal(number, new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
