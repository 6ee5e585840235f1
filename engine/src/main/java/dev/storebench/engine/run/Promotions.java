package dev.storebench.engine.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.faults.cluster.LiveNode;
import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the changes of leader in the nodes' own logs, once the measurement is over. So they cost it
 * nothing, and owe nothing to what storebench's clients saw.
 *
 * @param origin the start of the measured phase, by the clock that the logs use
 */
record Promotions(Recipe recipe, Instant origin) {
  /** Takes how far that clock is ahead of this machine's. */
  static Promotions since(Recipe recipe, long originNanos, Duration lead) {
    return new Promotions(
        recipe, Instant.now().plus(lead).plusNanos(originNanos - System.nanoTime()));
  }

  /** In order of time. */
  List<TrialEvent.Promoted> of(List<LiveNode> nodes) throws IOException {
    List<TrialEvent.Promoted> found = new ArrayList<>();
    for (LiveNode node : nodes) {
      try (Stream<String> lines = Files.lines(node.log(), ISO_8859_1)) {
        lines
            .flatMap(line -> recipe.promotion(line).stream())
            .filter(origin::isBefore)
            .map(at -> new TrialEvent.Promoted(node.name(), Duration.between(origin, at).toNanos()))
            .forEach(found::add);
      }
    }
    found.sort(Comparator.comparingLong(TrialEvent.Promoted::atNanos));
    return found;
  }
}
