package dev.storebench.workloads.fit;

import java.util.List;

/**
 * How closely a fitted workload follows its trace in one respect.
 *
 * @param figures those of the trace beside those of the workload
 * @param flaws a sentence for each way in which it fits poorly
 */
public record Closeness(String aspect, List<String> figures, List<String> flaws) {
  public Closeness {
    figures = List.copyOf(figures);
    flaws = List.copyOf(flaws);
  }
}
