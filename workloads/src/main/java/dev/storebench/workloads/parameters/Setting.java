package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import java.util.Map;

/** What values depend on beside their declarations. See {@link Parameters#draws}. */
record Setting(long records, long loaded, Clock clock, Map<String, Rows> answers) {
  /** The first millisecond after the loaded span, which is at least one long. */
  long loadedEndMillis() {
    return Math.max(clock.startMillis() + 1, clock.millisAt(loaded));
  }
}
