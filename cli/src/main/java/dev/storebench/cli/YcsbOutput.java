package dev.storebench.cli;

import dev.storebench.config.Value;
import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.TrialResult;
import dev.storebench.results.report.YcsbExporter;
import dev.storebench.results.report.YcsbLines;
import dev.storebench.workloads.YcsbSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where and how YCSB's figures are written.
 *
 * @param file null for stdout
 */
record YcsbOutput(
    YcsbExporter exporter, @Nullable Path file, YcsbLines.From from, List<Double> percentiles) {

  static YcsbOutput read(YcsbSettings settings, Shell shell) {
    Value type = settings.get("measurementtype", "hdrhistogram");
    if (!type.text().equals("hdrhistogram")) {
      if (!type.text().matches("(hdrhistogram\\+)?(histogram|raw)|timeseries")) {
        throw type.invalid("write hdrhistogram");
      }
      shell.warn(
          "%s: the lines are those of hdrhistogram, not of %s. The run's folder has the histograms and timeline.csv."
              .formatted(type.place(), type.text()));
    }
    Value percentiles = settings.get("hdrhistogram.percentiles", "95,99");
    return new YcsbOutput(
        settings.get("exporter", "TextMeasurementsExporter").parse(YcsbExporter::named),
        settings.get("exportfile").map(YcsbOutput::writable).orElse(null),
        settings.get("measurement.interval", "op").choice(YcsbLines.From.class),
        percentiles.parse(
            text -> Stream.of(text.split(",", -1)).map(YcsbOutput::percentile).toList()));
  }

  /** An earlier export is replaced even if there are no figures, or it would pass for this one. */
  void write(TrialFolder folder, TrialResult result, Shell shell) {
    String text = exporter.write(YcsbLines.of(folder, result, from, percentiles));
    if (file == null) {
      shell.out().print(text);
      shell.out().flush();
      return;
    }
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static double percentile(String text) {
    double percentile = text.strip().matches("\\d+(\\.\\d+)?") ? Double.parseDouble(text) : -1;
    if (percentile < 0 || percentile > 100) {
      throw new IllegalArgumentException("write numbers from 0 to 100, such as 50,95,99.9");
    }
    return percentile;
  }

  private static Path writable(Value name) {
    Path file = name.path();
    Path folder = file.toAbsolutePath().getParent();
    boolean possible =
        Files.exists(file)
            ? Files.isWritable(file) && !Files.isDirectory(file)
            : folder != null && Files.isDirectory(folder) && Files.isWritable(folder);
    if (!possible) {
      throw name.invalid("name a file in a folder that exists and can be written to");
    }
    return file;
  }
}
