package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.config.Names;
import dev.storebench.engine.embedded.SocketStore;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial, from opening the store to removing its data. */
final class Trial {
  private final TrialSpec spec;
  private final Consumer<News> news;
  private final CompletableFuture<Order> ordered = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private String step = "Could not open the store";

  Trial(TrialSpec spec, Consumer<News> news) {
    this.spec = spec;
    this.news = news;
  }

  void obey(Order order) {
    if (order == Order.STOP) {
      stopped.complete(null);
    }
    ordered.complete(order);
  }

  /** Reports a failure as news. The store is left open, since workers may still be inside it. */
  void run() {
    Store store = null;
    try {
      store = open();
      step = "Could not create storebench's own table";
      news.accept(new News.Creating());
      store.create();
      loadMeasureAndVerify(store);
    } catch (StoreException | IOException e) {
      fail(e, e.getMessage());
    } catch (RuntimeException | Error e) {
      fail(e, e.toString());
    }
    // The data of a store that storebench hosts goes with its folder.
    if (store != null && spec.hosting() == Hosting.URL) {
      remove(store);
    }
  }

  private Store open() throws StoreException {
    return spec.hosting() == Hosting.CHILD_JVM
        ? SocketStore.open(spec.target())
        : Adapters.installed()
            .ofType(spec.target().settings().type())
            .orElseThrow()
            .open(spec.target());
  }

  private void loadMeasureAndVerify(Store store) throws StoreException, IOException {
    step = "Could not read the store's settings";
    happened(described(store.describe()));

    step = "Could not load the records";
    DataSet data = new DataSet(spec.workload(), spec.records(), spec.seed());
    news.accept(new News.PhaseBegan(Phase.LOADING, data.records()));
    Sweep sweep =
        new Sweep(
            spec.pace().connections(),
            stopped::isDone,
            done -> news.accept(new News.Advanced(done, "")));
    long loadStartNanos = System.nanoTime();
    if (!new Loader(store, spec.workload(), data).load(sweep)) {
      return;
    }
    news.accept(new News.PhaseBegan(Phase.SETTLING, 0));
    long settleStartNanos = System.nanoTime();
    store.settle();
    happened(
        new TrialEvent.Loaded(
            data.records(),
            settleStartNanos - loadStartNanos,
            System.nanoTime() - settleStartNanos));

    step = "The measurement stopped";
    Probe probe = spec.baselineNanos() == null ? null : new Probe(spec, data);
    new Measurement(spec, store, data, news).run(probe, stopped);
    news.accept(new News.Measured());

    if (ordered.join() == Order.FINISH && probe != null) {
      step = "Could not read the writes back";
      new ReadBack(store, spec, data, sweep, news).verify(probe);
    }
  }

  private void remove(Store store) {
    news.accept(new News.PhaseBegan(Phase.STOPPING, 0));
    try {
      store.remove();
      news.accept(new News.Removed());
    } catch (StoreException | RuntimeException e) {
      log(e);
    }
  }

  private TrialEvent described(Profile profile) {
    return new TrialEvent.Described(
        profile.server(),
        profile.driver(),
        profile.durability() == null ? null : Names.of(profile.durability()),
        profile.promise(),
        profile.settings().stream()
            .map(
                setting ->
                    new TrialEvent.Setting(
                        setting.name(),
                        setting.value() == null ? null : spec.secrets().mask(setting.value())))
            .toList());
  }

  private void happened(TrialEvent event) {
    news.accept(new News.Happened(event));
  }

  private void fail(Throwable failure, @Nullable String cause) {
    log(failure);
    news.accept(new News.Failed(spec.secrets().mask(step + ": " + cause)));
  }

  /** Standard error is the trial's log in the run folder. */
  private void log(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    System.err.print(spec.secrets().mask(trace.toString()));
  }
}
