package dev.storebench.workloads;

import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.DistributionReader;
import dev.storebench.workloads.distributions.KeyDistribution;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what stands under a workload's {@code keys}. */
final class KeysReader {
  private static final List<String> OF_NUMBERS = List.of("order", "padding", "size");
  private static final List<String> KEYS =
      Stream.of(
              DistributionReader.KEY_SETTINGS,
              List.of("moves-every", "moves-by", "form"),
              OF_NUMBERS)
          .flatMap(List::stream)
          .toList();

  private KeysReader() {}

  /** Reads a block, or the name of a distribution alone. */
  static Keys read(Value value) {
    Value block =
        value.isText()
            ? Value.block(value.key(), value.place(), List.of(value.under("distribution")))
            : value;
    Section section = block.section(KEYS);
    KeyDistribution distribution = DistributionReader.keys(section);
    Keys.Form form =
        section.get("form").map(v -> v.choice(Keys.Form.class)).orElse(Keys.Form.NUMBERS);
    if (form == Keys.Form.WORDS) {
      OF_NUMBERS.forEach(key -> refuse(section, key, "words have no \"" + key + "\". Remove it."));
    }
    if (section.get("size").isPresent()) {
      refuse(section, "padding", "\"size\" already pads the keys. Remove one of the two.");
    }
    return new Keys(
        distribution,
        movement(section, distribution),
        form,
        section.get("order").map(v -> v.choice(Keys.Order.class)).orElse(Keys.Order.HASHED),
        section.get("padding").map(Limits::padding).orElse(1),
        section.get("size").map(Limits::keyBytes).orElse(0));
  }

  private static @Nullable Movement movement(Section section, KeyDistribution distribution) {
    if (section.get("moves-every").isEmpty() && section.get("moves-by").isEmpty()) {
      return null;
    }
    Value every = section.require("moves-every", "30s");
    if (!(distribution instanceof KeyDistribution.Zipf
        || distribution instanceof KeyDistribution.YcsbZipfian
        || distribution instanceof KeyDistribution.Hotspot)) {
      throw every.error(
          "the distribution %s has no fixed hot set to move. Name zipf, ycsb-zipfian or hotspot."
              .formatted(distribution.label()));
    }
    return new Movement(
        Limits.timeBetweenMoves(every),
        section
            .get("moves-by")
            .map(v -> DistributionReader.properShare(v, v.parse(Units::share)))
            .orElse(Movement.JUMP));
  }

  private static void refuse(Section section, String key, String problem) {
    Optional<Value> value = section.get(key);
    if (value.isPresent()) {
      throw value.get().error(problem);
    }
  }
}
