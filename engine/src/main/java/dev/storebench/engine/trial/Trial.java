package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.config.Names;
import dev.storebench.engine.data.Stocking;
import dev.storebench.engine.data.Sweep;
import dev.storebench.engine.embedded.SocketStore;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.load.Source;
import dev.storebench.engine.load.WorkloadSource;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.Growth;
import dev.storebench.workloads.RequestStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial, from opening the store to removing its data. */
final class Trial {
  /** Requests a second, for judging how much a closed loop will write. */
  private static final double CLOSED_LOOP_GUESS = 10_000;

  private final TrialSpec spec;
  private final Consumer<News> news;
  private final CompletableFuture<Order> ordered = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private String step = "Could not open the store";
  private @Nullable String keptIn;
  private @Nullable Store toRemove;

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
    try {
      loadMeasureAndVerify(open());
    } catch (StoreException | IOException e) {
      fail(e, e.getMessage());
    } catch (RuntimeException | Error e) {
      fail(e, e.toString());
    }
    // The data of a store that storebench hosts goes with its folder.
    if (toRemove != null && spec.hosting() == Hosting.URL) {
      remove(toRemove);
    }
  }

  /** Opens the kept data if there is some, or is to be; and else a namespace of the trial's own. */
  private Store open() throws StoreException {
    if (spec.hosting() == Hosting.CHILD_JVM) {
      return SocketStore.open(spec.target());
    }
    Adapter adapter = Adapters.installed().ofType(spec.target().settings().type()).orElseThrow();
    String namespace = spec.keptNamespace();
    if (namespace != null) {
      Store store = adapter.open(spec.target().in(namespace));
      if (spec.keep() || store.readNote().isPresent()) {
        keptIn = namespace;
        return store;
      }
      store.close();
    }
    return adapter.open(spec.target());
  }

  private void loadMeasureAndVerify(Store store) throws StoreException, IOException {
    DataSet data = new DataSet(spec.workload(), spec.records(), spec.seed());
    Sweep sweep = new Sweep(spec.pace().connections(), stopped::isDone);
    if (!stock(store, new Stocking(store, data, keptIn != null, sweep, new Told(news)))) {
      return;
    }
    Probe probe = spec.baselineNanos() == null ? null : new Probe(spec, data);
    // Earlier trials on kept data began earlier, and none inserts a million records a millisecond.
    long firstNew = keptIn == null ? 0 : System.currentTimeMillis() << 20;
    RequestStream stream = new RequestStream(data, spec.seed(), spec.trial(), firstNew);
    Source source =
        new WorkloadSource(spec.workload(), stream, spec.hosting() != Hosting.STATELESS);
    boolean counts = probe != null && spec.workload().mix().has(Operation.INCREMENT);
    Ledger ledger = counts ? new Ledger(spec, data, source) : null;
    ReadBack readBack = new ReadBack(store, spec, data, sweep, ReadBack.patience(spec), news);
    step = "Could not read the kept counters";
    if (ledger != null && keptIn != null && !readBack.open(ledger)) {
      return;
    }
    step = "The measurement stopped";
    new Measurement(spec, store, ledger == null ? source : ledger, news).run(probe, stopped);
    news.accept(new News.Measured());
    if (ordered.join() == Order.FINISH && probe != null) {
      step = "Could not read the writes back";
      readBack.verify(probe, ledger);
    }
  }

  /** Returns false if the run was stopped first. */
  private boolean stock(Store store, Stocking stocking) throws StoreException {
    step = "Did not load the records";
    Pace pace = spec.pace();
    double rate = Objects.requireNonNullElse(pace.rate(), CLOSED_LOOP_GUESS);
    stocking.checkRoom(
        Growth.of(spec.workload(), spec.records(), rate, pace.warmup().plus(pace.duration())));
    step = "Could not create storebench's own table";
    if (keptIn == null) {
      toRemove = store;
      news.accept(new News.Creating());
    }
    store.create();
    step = "Could not read the store's settings";
    happened(described(store.describe()));
    step = "Could not load the records";
    Optional<Stocking.Stocked> stocked = stocking.stock();
    stocked.ifPresent(
        done -> {
          happened(new TrialEvent.Loaded(done.loaded(), done.loadNanos(), done.settleNanos()));
          if (keptIn != null) {
            happened(new TrialEvent.Kept(keptIn, done.reused(), done.checked()));
          }
        });
    return stocked.isPresent();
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
    Replication replication = spec.target().settings().replication();
    ReadFrom readFrom =
        replication.nodes() > 1 ? replication.readFrom() : replication.askedReadFrom();
    return new TrialEvent.Described(
        profile.server(),
        profile.driver(),
        profile.durability() == null ? null : Names.of(profile.durability()),
        profile.copies(),
        readFrom == null ? null : Names.of(readFrom),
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

  private record Told(Consumer<News> news) implements Stocking.Listener {
    @Override
    public void loading(long total) {
      news.accept(new News.PhaseBegan(Phase.LOADING, total));
    }

    @Override
    public void checking(long total) {
      news.accept(new News.PhaseBegan(Phase.VERIFYING, total));
    }

    @Override
    public void settling() {
      news.accept(new News.PhaseBegan(Phase.SETTLING, 0));
    }

    @Override
    public void advanced(long done) {
      news.accept(new News.Advanced(done, ""));
    }

    @Override
    public void note(String line) {
      news.accept(new News.Noted(line));
    }
  }
}
