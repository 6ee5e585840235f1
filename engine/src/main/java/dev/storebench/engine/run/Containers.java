package dev.storebench.engine.run;

import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.faults.cluster.Cluster;
import dev.storebench.faults.cluster.NodeException;
import dev.storebench.faults.container.Confinement;
import dev.storebench.faults.container.Engine;
import dev.storebench.faults.container.Fleet;
import dev.storebench.faults.container.Stock;
import dev.storebench.faults.host.Host;
import dev.storebench.results.raw.TrialEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that one store's containers run on, got before the first trial. */
record Containers(Engine engine, Confinement limits, Stock stock, @Nullable Stock filter) {
  /** Takes all the store's trials, of which only some may have network faults. */
  static Containers get(List<TrialPlan> trials, Progress progress)
      throws IOException, InterruptedException {
    TrialPlan any = trials.get(0);
    Confinement limits = Objects.requireNonNull(any.container());
    Engine engine = Engine.find().orElseThrow(() -> new IOException(Engine.NONE + "."));
    List<Software> software = any.adapter().recipe().orElseThrow().software(any.store());
    return new Containers(
        engine,
        limits,
        Stock.of(engine, limits.image(), software, progress::note),
        trials.stream().anyMatch(TrialPlan::needsNetwork)
            ? Stock.filter(engine, progress::note)
            : null);
  }

  Cluster start(
      TrialPlan plan, StoreSettings settings, Host host, Path logs, Consumer<TrialEvent> events)
      throws NodeException, InterruptedException {
    Cluster cluster =
        Fleet.start(
            plan.adapter().recipe().orElseThrow(),
            settings,
            limits,
            stock,
            plan.needsNetwork() ? filter : null,
            host,
            logs,
            syncs -> events.accept(DataFolder.cost(syncs.nanos(), syncs.fileSystem())));
    engine
        .emulation(stock.base(), stock.architecture())
        .ifPresent(sentence -> events.accept(new TrialEvent.Warned("emulated-image", sentence)));
    engine
        .shortage(limits, (int) cluster.all().count())
        .ifPresent(sentence -> events.accept(new TrialEvent.Warned("engine-memory", sentence)));
    return cluster;
  }

  /** What the store says of itself, with the containers first among its settings. */
  TrialEvent.Described describe(TrialEvent.Described said) {
    return Briefs.amended(
        said,
        said.promise(),
        List.of(
            new TrialEvent.Setting("container engine", engine.summary()),
            new TrialEvent.Setting("container image", stock.base() + ", id " + stock.id()),
            new TrialEvent.Setting("container limits", limits.summary())));
  }
}
