package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.YcsbStore;
import dev.storebench.engine.ycsb.TableCheck;
import dev.storebench.engine.ycsb.YcsbDemand;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader.Hosting;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.YcsbJob;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A load or a run of {@code storebench ycsb}, on the user's table. It removes nothing. */
final class YcsbCourse implements YcsbDemand.Listener {
  private static final long REHEARSAL_NANOS = 100_000_000;

  private final TrialSpec spec;
  private final YcsbJob job;
  private final Store store;
  private final DataSet data;
  private final Consumer<News> news;
  private final CompletableFuture<Void> stopped;

  YcsbCourse(
      TrialSpec spec,
      YcsbJob job,
      Store store,
      Consumer<News> news,
      CompletableFuture<Void> stopped) {
    this.spec = spec;
    this.job = job;
    this.store = store;
    this.news = news;
    this.stopped = stopped;
    data = new DataSet(job.requests(), job.records(), spec.seed());
  }

  /** Refuses a run on a table that lacks its records, whose reads would be quick and empty. */
  void checkTable() throws StoreException {
    if (job.kind() == YcsbJob.Kind.LOAD || spec.hosting() == Hosting.STATELESS) {
      return;
    }
    TableCheck table = new TableCheck(job, store, data);
    Set<Operation> operations = job.layout().operations();
    if (!operations.equals(Set.of(Operation.INSERT))) {
      require(
          table,
          "Do \"storebench ycsb load\" first, with the same recordcount, insertorder, zeropadding"
              + " and fields.");
    }
    if (operations.contains(Operation.INSERT) && table.holds(job.records())) {
      warn(
          "records-exist",
          "The table has records beyond recordcount, as after an earlier run with inserts. Inserts"
              + " will overwrite them or fail, as in YCSB. Empty the table and load it again.");
    }
  }

  /** Returns the requests, all of which have ended. */
  YcsbDemand measure() throws IOException, StoreException {
    if (store instanceof YcsbStore table) {
      table.connect();
    }
    YcsbDemand demand = new YcsbDemand(job, store, data, spec.seed(), this);
    // There is no warm-up in which the harness could load its own classes.
    long untilNanos = System.nanoTime() + REHEARSAL_NANOS;
    Rehearsal.run(
        job.operations(), spec.pace().timeout(), () -> System.nanoTime() - untilNanos < 0);
    demand.rehearse();
    new Measurement(spec, store, demand, Payload.of(data), news).run(null, stopped);
    return demand;
  }

  /** Refuses a load that has left a record out, unless the user ended it early. */
  void checkLoad(YcsbDemand demand) throws StoreException {
    if (job.kind() != YcsbJob.Kind.LOAD) {
      return;
    }
    String extent =
        String.format(
            Locale.ROOT, "%,d of %,d records were inserted.", demand.inserted(), job.count());
    Optional<String> refusal = demand.firstRefusal();
    if (refusal.isPresent()) {
      throw incomplete(extent + " The first to fail was " + refusal.get());
    }
    if (demand.inserted() < job.count()) {
      if (!stopped() && !demand.timeIsUp(spec.pace())) {
        throw incomplete(extent + " The others had no answer within the time-out.");
      }
      warn("load-cut", "The load was ended early: " + extent);
    } else if (spec.hosting() != Hosting.STATELESS) {
      require(
          new TableCheck(job, store, data), "The store acknowledged them, so it may be evicting.");
    }
  }

  @Override
  public void happened(TrialEvent event) {
    news.accept(new News.Happened(event));
  }

  @Override
  public void status(String line) {
    news.accept(new News.Noted(line));
  }

  @Override
  public void stop() {
    stopped.complete(null);
  }

  @Override
  public boolean stopped() {
    return stopped.isDone();
  }

  private void warn(String code, String message) {
    happened(new TrialEvent.Warned(code, message));
  }

  private static void require(TableCheck table, String advice) throws StoreException {
    Optional<String> lack = table.lack();
    if (lack.isPresent()) {
      throw incomplete(lack.get() + ". " + advice);
    }
  }

  private static StoreException incomplete(String message) {
    return StoreException.failed("missing-record", message, null);
  }
}
