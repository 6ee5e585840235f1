package dev.storebench.engine.run;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Software;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.servers.Installation;
import dev.storebench.servers.Servers;
import dev.storebench.servers.UnavailableException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The software of every store that a run starts. All is got before the first trial, so that no
 * install falls between two trials, and all of a store's trials run on the same files.
 */
final class Provisions {
  private final Map<String, Installation> got = new HashMap<>();
  private final Map<String, UnavailableException> lacking = new HashMap<>();

  /** Ctrl-C cuts it short, and then no trial may follow. */
  Provisions(List<TrialPlan> trials, Progress progress, Interruption interruption) {
    Servers servers = Servers.ofThisUser();
    for (TrialPlan trial : trials) {
      String store = trial.store().name();
      if (trial.hosting() != Hosting.STARTED
          || got.containsKey(store)
          || lacking.containsKey(store)) {
        continue;
      }
      List<Software> software = trial.adapter().recipe().orElseThrow().software(trial.store());
      try {
        got.put(
            store, interruption.during(() -> servers.get(software, trial.store(), progress::note)));
      } catch (UnavailableException e) {
        lacking.put(store, e);
        ("The trials of " + store + " will fail: " + e.reason()).lines().forEach(progress::note);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  Installation of(TrialPlan trial) throws UnavailableException {
    UnavailableException lack = lacking.get(trial.store().name());
    if (lack != null) {
      throw lack;
    }
    return requireNonNull(got.get(trial.store().name()));
  }
}
