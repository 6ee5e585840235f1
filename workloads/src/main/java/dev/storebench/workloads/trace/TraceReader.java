package dev.storebench.workloads.trace;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.Reading;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a workload that names a trace, and the trace with it. */
public final class TraceReader {
  private static final List<String> KEYS = List.of("name", "trace", "speed", "rows", "checksum");

  /** The key of a reading's rate if the workload has a {@code speed}. */
  public static final String RATE_AT_SPEED = "the rate at this speed";

  private static final Pattern ENDING =
      Pattern.compile("(?i)(?<=.)(\\.(csv|tsv|trace|gz|gzip|zst|zstd))+$");

  /** Rounded up, so that the last row is still within the trace's length. */
  private static final MathContext RATE_DIGITS = new MathContext(6, RoundingMode.UP);

  private TraceReader() {}

  /** Whether a file's name shows it to be a trace. */
  public static boolean isTrace(Path file) {
    return ENDING.matcher(String.valueOf(file.getFileName())).find();
  }

  /** Whether a workload's block names a trace. */
  public static boolean isTrace(Value block) {
    return block.isBlock()
        && block.entries().stream().anyMatch(entry -> Names.normal(entry.key()).equals("trace"));
  }

  /** The name of a trace's workload. */
  public static String name(Path file) {
    return ENDING.matcher(String.valueOf(file.getFileName())).replaceFirst("");
  }

  /** Reads a block, or the path of a trace. */
  public static Reading read(Value value) {
    Section section =
        (value.isBlock()
                ? value
                : Value.block(value.key(), value.place(), List.of(value.under("trace"))))
            .section(KEYS);
    Value named = section.require("trace", "requests.csv");
    Path file = named.path();
    Optional<Value> given = section.get("speed");
    double speed = given.map(TraceReader::speed).orElse(1.0);
    long rows = section.get("rows").map(v -> v.count(1, Long.MAX_VALUE)).orElse(Long.MAX_VALUE);
    Surveyor surveyor = new Surveyor(file, rows, KeyTable.SLOTS);
    Trace trace =
        new Trace(
            section.get("name").map(name -> name.text().strip()).orElseGet(() -> name(file)),
            file.toAbsolutePath().normalize().toString(),
            surveyor.survey());
    Optional<Value> checksum = section.get("checksum");
    if (checksum.isPresent() && !checksum.get().text().equals(trace.checksum())) {
      throw checksum
          .get()
          .error(
              file
                  + " no longer holds the rows that have this checksum. Restore it, or remove"
                  + " \"checksum\" to replay it as it is.");
    }
    double rate =
        BigDecimal.valueOf(trace.survey().rate() * speed)
            .round(MathContext.DECIMAL64)
            .round(RATE_DIGITS)
            .doubleValue();
    Value source = given.orElse(named);
    return new Reading(
        trace,
        surveyor.warnings(),
        Optional.empty(),
        Optional.of(
            Value.text(
                given.isPresent() ? RATE_AT_SPEED : "the trace's rate",
                source.place(),
                Rate.fixed(rate).toTree().toString())),
        Optional.empty(),
        Optional.empty());
  }

  private static double speed(Value value) {
    double speed = value.parse(text -> Units.number(text.replaceFirst("(?i)\\s*[x×]\\s*$", "")));
    if (speed < 1e-6 || speed > 1e6) {
      throw value.invalid("write from 0.000001 to 1000000 times the recorded speed");
    }
    return speed;
  }
}
