package dev.storebench.results.compare;

import dev.storebench.config.Rate;
import dev.storebench.results.model.Comparison;
import dev.storebench.results.model.Figure;
import dev.storebench.results.model.Group;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Holds each store and model against each other that had the same load. */
public final class Comparisons {
  private Comparisons() {}

  private record Load(String workload, Rate asked) {}

  /** In the order of the groups. */
  public static List<Comparison> of(List<Group> groups) {
    Map<Load, List<Group>> byLoad = new LinkedHashMap<>();
    for (Group group : groups) {
      byLoad
          .computeIfAbsent(new Load(group.workload(), group.asked()), load -> new ArrayList<>())
          .add(group);
    }
    List<Comparison> comparisons = new ArrayList<>();
    byLoad.forEach(
        (load, rivals) ->
            Match.figures(load.asked()).forEach(each -> comparisons.addAll(pairs(each, rivals))));
    return List.copyOf(comparisons);
  }

  private static List<Comparison> pairs(Figure figure, List<Group> rivals) {
    int pairs = rivals.size() * (rivals.size() - 1) / 2;
    List<Comparison> comparisons = new ArrayList<>();
    for (int first = 0; first < rivals.size(); first++) {
      Group a = rivals.get(first);
      for (Group b : rivals.subList(first + 1, rivals.size())) {
        comparisons.add(
            new Comparison(
                figure,
                a.workload(),
                a.asked().perSecond(),
                a.asked(),
                a.pair(),
                b.pair(),
                new Match(figure, a, b, pairs).contrast()));
      }
    }
    return comparisons;
  }
}
