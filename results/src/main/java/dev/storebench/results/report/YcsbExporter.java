package dev.storebench.results.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SequenceWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The forms in which YCSB writes its figures. */
public enum YcsbExporter {
  TEXT("TextMeasurementsExporter"),
  /** One object after another. */
  JSON("JSONMeasurementsExporter"),
  JSON_ARRAY("JSONArrayMeasurementsExporter");

  private final String className;

  YcsbExporter(String className) {
    this.className = className;
  }

  /** The one that stands for a class of YCSB's, for {@link dev.storebench.config.Value#parse}. */
  public static YcsbExporter named(String name) {
    String simple =
        name.replaceFirst("^(site|com\\.yahoo)\\.ycsb\\.measurements\\.exporter\\.", "");
    List<String> known = Stream.of(values()).map(exporter -> exporter.className).toList();
    if (!known.contains(simple)) {
      throw new IllegalArgumentException("write one of YCSB's own: " + String.join(", ", known));
    }
    return values()[known.indexOf(simple)];
  }

  /** The whole output. */
  public String write(List<YcsbLines.Line> lines) {
    if (this == TEXT) {
      return lines.stream()
          .map(line -> "[%s], %s, %s\n".formatted(line.metric(), line.measurement(), line.value()))
          .collect(Collectors.joining());
    }
    StringWriter text = new StringWriter();
    try (SequenceWriter json =
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValues(text)) {
      json.writeAll(this == JSON ? lines : List.of(lines));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }
}
