package dev.storebench.faults.container;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What appending and syncing a page took in a node's volume, by the clock of {@code dd}.
 *
 * @param nanos never empty
 */
public record VolumeSyncs(List<Long> nanos, String fileSystem) {
  private static final String COUNT = "20";

  /** GNU writes "copied, 4.1e-05 s, 99 MB/s", and BusyBox "copied, 0.000041 seconds, 99MB/s". */
  private static final Pattern SECONDS = Pattern.compile("copied, ([\\d.]+(?:e-\\d+)?) s");

  /** Empty for an image whose {@code dd} is missing, or tells no time. */
  static Optional<VolumeSyncs> measure(Box box, Path volume) throws IOException {
    return parse(box.ask("syncs", volume.toString(), COUNT));
  }

  static Optional<VolumeSyncs> parse(List<String> lines) {
    List<Long> nanos =
        SECONDS
            .matcher(String.join("\n", lines))
            .results()
            .map(found -> Math.round(Double.parseDouble(found.group(1)) * 1e9))
            .toList();
    String fileSystem =
        lines.stream()
            .filter(line -> line.startsWith("on "))
            .map(line -> line.substring("on ".length()))
            .findFirst()
            .orElse("a volume");
    return nanos.isEmpty() ? Optional.empty() : Optional.of(new VolumeSyncs(nanos, fileSystem));
  }
}
