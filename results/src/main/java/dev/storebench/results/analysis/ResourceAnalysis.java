package dev.storebench.results.analysis;

import dev.storebench.results.folder.TrialFolder;
import dev.storebench.results.model.Resources;
import dev.storebench.results.model.TrialResult.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a trial used of the machine, and the warnings that follow from it. */
record ResourceAnalysis(@Nullable Resources resources, List<Warning> warnings) {
  static ResourceAnalysis of(TrialFolder folder, Events events, Totals totals) {
    return new ResourceAnalysis(null, List.of());
  }
}
