package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.Secrets;
import dev.storebench.config.Value;
import dev.storebench.faults.container.Confinement;
import dev.storebench.faults.plan.Fault;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a suite's {@code stores}.
 *
 * @param container null unless its nodes run in containers
 * @param faults its own, which replace the suite's
 * @param tree its other keys with the defaults filled in, and no secret
 */
record SuiteStore(
    StoreSettings settings,
    Adapter adapter,
    @Nullable Confinement container,
    Optional<Value> faults,
    Map<String, Object> tree) {

  /** The fault as this store can have it. */
  PlannedFault plan(Fault fault) {
    return new PlannedFault(fault, fault.kind().needsNode() ? whyNot(fault) : null);
  }

  Hosting hosting(List<PlannedFault> planned) {
    if (settings.url() != null) {
      return Hosting.URL;
    }
    return switch (adapter.kind()) {
      case STATELESS -> Hosting.STATELESS;
      case SERVER -> container == null ? Hosting.STARTED : Hosting.CONTAINER;
      case EMBEDDED ->
          planned.stream().anyMatch(PlannedFault::applies) ? Hosting.CHILD_JVM : Hosting.IN_PROCESS;
    };
  }

  /** Every password of these stores, wherever it was written. */
  static Secrets secrets(List<SuiteStore> stores) {
    List<String> passwords = new ArrayList<>();
    List<String> urls = new ArrayList<>();
    for (SuiteStore store : stores) {
      StoreSettings settings = store.settings();
      Optional.ofNullable(settings.password()).ifPresent(passwords::add);
      Optional.ofNullable(settings.url()).ifPresent(urls::add);
      for (Map<String, String> block : List.of(settings.server(), settings.client())) {
        block.forEach((key, value) -> (Secrets.isSecretKey(key) ? passwords : urls).add(value));
      }
    }
    return new Secrets(passwords, urls);
  }

  /** Whether storebench starts nodes of it that a fault could strike. */
  boolean hasNodes() {
    return settings.url() == null && adapter.kind() != Adapter.Kind.STATELESS;
  }

  private @Nullable String whyNot(Fault fault) {
    if (settings.url() != null) {
      return "storebench did not start this store, so it cannot reach its nodes. Use \"do: command\".";
    }
    if (!hasNodes()) {
      return "this store has no node to strike.";
    }
    if (adapter.kind() == Adapter.Kind.EMBEDDED && fault.kind().needsNetwork()) {
      return "an embedded store has no network.";
    }
    return fault.whyNotOn(settings.replication().nodes()).map(why -> why + ".").orElse(null);
  }
}
