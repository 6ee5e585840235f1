package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Drill;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.config.Names;
import dev.storebench.engine.data.Stocking;
import dev.storebench.engine.data.Sweep;
import dev.storebench.engine.embedded.SocketStore;
import dev.storebench.engine.load.Demand;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.engine.ycsb.YcsbDemand;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.PortableWorkload;
import dev.storebench.workloads.YcsbJob;
import dev.storebench.workloads.statements.StatementWorkload;
import dev.storebench.workloads.trace.Trace;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial, from opening the store to removing its data. */
final class Trial {
  private static final long BUSY_GAP_NANOS = 1_000_000_000;

  private final TrialSpec spec;
  private final Consumer<News> news;
  private final BlockingQueue<Order> orders = new LinkedBlockingQueue<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private volatile long busyDueNanos = System.nanoTime();
  private String step = "Could not open the store";
  private @Nullable String keptIn;
  private @Nullable Store toRemove;

  Trial(TrialSpec spec, Consumer<News> news) {
    this.spec = spec;
    this.news = news;
  }

  void obey(Order order) {
    if (order instanceof Order.Stop) {
      stopped.complete(null);
    }
    orders.add(order);
  }

  /** Reports a failure as news. The store is left open, since workers may still be inside it. */
  void run() {
    try {
      if (spec.workload() instanceof YcsbJob job) {
        runAsYcsb(job);
      } else {
        loadMeasureAndVerify(open());
      }
    } catch (StoreException | IOException e) {
      fail(e, e.getMessage());
    } catch (InterruptedException | RuntimeException | Error e) {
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
    Adapter adapter = adapter();
    String namespace = spec.keptNamespace();
    if (namespace != null) {
      Store store = adapter.open(spec.target().in(namespace));
      if (spec.keep() || spec.rendezvous() != null || store.readNote().isPresent()) {
        keptIn = namespace;
        return store;
      }
      store.close();
    }
    return adapter.open(spec.target());
  }

  private Adapter adapter() {
    return Adapters.installed().ofType(spec.target().settings().type()).orElseThrow();
  }

  private void runAsYcsb(YcsbJob job) throws StoreException, IOException, InterruptedException {
    YcsbJob.Client client = job.client();
    Store store =
        adapter().ycsb().orElseThrow().open(spec.target(), client.table(), client.properties());
    step = "Could not create the table";
    store.create();
    step = "Could not read the store's settings";
    happened(described(store.describe()));
    YcsbCourse course = new YcsbCourse(spec, job, store, news, stopped);
    step = "Could not run";
    course.checkTable();
    step = "The measurement stopped";
    YcsbDemand sent = course.measure();
    step = "The load is incomplete";
    course.checkLoad(sent);
    news.accept(new News.Measured());
    orders.take();
    // The data stays, so an embedded store is left as YCSB leaves it.
    store.close();
  }

  private void loadMeasureAndVerify(Store store)
      throws StoreException, IOException, InterruptedException {
    Course course = course(store);
    if (!stock(store, course)) {
      return;
    }
    step = "Could not read what the requests start from";
    Optional<Demand> demand = course.demand();
    if (demand.isEmpty()) {
      return;
    }
    step = "The measurement stopped";
    new Measurement(spec, store, demand.get(), course.payload(), news).run(course.probe(), stopped);
    news.accept(new News.Measured());
    if (orders.take() instanceof Order.Finish) {
      step = "Could not read the writes back";
      course.verify();
      checkBackups(course);
    }
  }

  private void checkBackups(Course course) throws InterruptedException {
    if (Collections.disjoint(
        spec.target().settings().drills(), Set.of(Drill.BACKUP, Drill.POINT_IN_TIME))) {
      return;
    }
    step = "Could not verify a backup";
    news.accept(new News.Verified());
    while (orders.take() instanceof Order.Check backup) {
      Target target = backup.restored();
      try (Store restored =
          spec.hosting() == Hosting.CHILD_JVM ? SocketStore.open(target) : adapter().open(target)) {
        happened(course.check(backup, restored));
      } catch (StoreException e) {
        String words =
            "The restored store could not be opened: " + spec.secrets().mask(e.getMessage());
        happened(
            new TrialEvent.Restored(
                backup.fault(), backup.momentNanos(), backup.tookNanos(), null, words));
      }
      news.accept(new News.Verified());
    }
  }

  private Course course(Store store) {
    Sweep sweep = new Sweep(spec.pace().connections(), this::stoppedAfterAStep);
    if (spec.workload() instanceof StatementWorkload workload) {
      return new StatementCourse(spec, workload, store, sweep, news);
    }
    if (spec.workload() instanceof Trace trace) {
      return new TraceCourse(spec, trace, store, sweep, news);
    }
    return new PortableCourse(
        spec, (PortableWorkload) spec.workload(), store, keptIn != null, sweep, news);
  }

  /** Loads and audits ask this between their steps, so being asked is a sign of life. */
  private boolean stoppedAfterAStep() {
    long nowNanos = System.nanoTime();
    if (nowNanos - busyDueNanos >= 0) {
      busyDueNanos = nowNanos + BUSY_GAP_NANOS;
      news.accept(new News.Busy());
    }
    return stopped.isDone();
  }

  /** Returns false if the run was stopped first. */
  private boolean stock(Store store, Course course) throws StoreException {
    step = "Did not load the records";
    // Generators find their tables made and loaded, or refuse to start. Creating then only
    // prepares.
    boolean alone = spec.rendezvous() == null;
    if (!alone && store.readNote().isEmpty()) {
      throw StoreException.failed(
          "missing-record",
          "generators load nothing in a run. Run \"storebench load\" first",
          null);
    }
    course.checkRoom();
    step = "Could not create storebench's own table";
    if (!spec.target().layout().statements().existing()) {
      if (keptIn == null) {
        toRemove = store;
        news.accept(new News.Creating());
      }
      store.create();
    }
    step = "Could not read the store's settings";
    happened(described(store.describe()));
    step = alone ? "Could not load the records" : "Could not use the loaded records";
    Optional<Stocking.Stocked> stocked = course.stock();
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
}
