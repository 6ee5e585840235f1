package dev.storebench.workloads;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.WeightReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the file that YCSB's {@code fieldlengthhistogram} names. */
final class YcsbHistogram {
  private YcsbHistogram() {}

  /** The first line gives the block size; each later one a bucket, from 0, and its count. */
  static SizeDistribution read(Path file) {
    List<String> lines = YcsbProperties.lines(file);
    Map<Integer, Double> weights = new HashMap<>();
    int blockBytes = 0;
    for (int line = 0; line < lines.size(); line++) {
      if (lines.get(line).isBlank()) {
        continue;
      }
      Place place = Place.of(file).atLine(line + 1);
      String[] columns = lines.get(line).strip().split("\\s+", -1);
      if (columns.length != 2 || (blockBytes == 0 && !columns[0].equalsIgnoreCase("BlockSize"))) {
        throw new InputException(
            place,
            "write \"BlockSize\" and a size first, then a bucket and its count on each line.");
      }
      if (blockBytes == 0) {
        blockBytes = Limits.fieldBytes(Value.text("BlockSize", place, columns[1]));
      } else {
        long bucket =
            Value.text("a bucket", place, columns[0])
                .count(0, Limits.RECORD_BYTES / blockBytes - 1);
        weights.merge(
            (int) (bucket + 1) * blockBytes,
            WeightReader.weight(Value.text("a count", place, columns[1])),
            Double::sum);
      }
    }
    WeightReader.requireAWeight(weights, Value.block("histogram", Place.of(file), List.of()));
    weights.values().removeIf(weight -> weight == 0);
    return new SizeDistribution.Histogram(weights);
  }
}
