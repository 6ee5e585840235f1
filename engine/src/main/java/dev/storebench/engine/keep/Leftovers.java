package dev.storebench.engine.keep;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.plan.Plan;
import dev.storebench.engine.plan.TrialPlan;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What storebench has left on one of the user's servers, from any suite.
 *
 * @param trial any trial on that server
 */
public record Leftovers(TrialPlan trial) {
  /** One for each store that is given by URL. */
  public static List<Leftovers> of(Plan plan) {
    Map<String, Leftovers> byStore = new TreeMap<>();
    plan.trials().stream()
        .filter(trial -> trial.store().url() != null)
        .forEach(trial -> byStore.putIfAbsent(trial.store().name(), new Leftovers(trial)));
    return List.copyOf(byStore.values());
  }

  /** Their namespaces, in order. */
  public List<String> list() throws StoreException {
    try (Store store = open(Namespaces.fresh())) {
      return store.namespaces().stream().filter(Namespaces::isOurs).sorted().toList();
    }
  }

  /** Removes one that {@link #list} gave. */
  public void remove(String namespace) throws StoreException {
    try (Store store = open(namespace)) {
      store.remove();
    }
  }

  private Store open(String namespace) throws StoreException {
    return trial
        .adapter()
        .open(trial.target(Objects.requireNonNull(trial.store().url()), namespace));
  }
}
