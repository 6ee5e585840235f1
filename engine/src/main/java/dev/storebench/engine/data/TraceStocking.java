package dev.storebench.engine.data;

import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.workloads.trace.Preload;
import dev.storebench.workloads.trace.Survey;
import dev.storebench.workloads.trace.Trace;
import java.util.List;
import java.util.Optional;

/** Makes a store hold the records that a trace expects to find, whole and settled. */
public final class TraceStocking {
  private final Store store;
  private final Trace trace;
  private final Sweep sweep;
  private final Stocking.Listener listener;

  public TraceStocking(Store store, Trace trace, Sweep sweep, Stocking.Listener listener) {
    this.store = store;
    this.trace = trace;
    this.sweep = sweep;
    this.listener = listener;
  }

  /**
   * Refuses data that plainly will not fit. It makes nothing in the store.
   *
   * @param replayed the share of the trace that will be sent
   */
  public void checkRoom(double replayed) throws StoreException {
    Survey.Stock stock = trace.survey().stock();
    long made = trace.removesRecords() ? 0 : (long) (stock.made() * replayed);
    if (stock.loaded() + made > 0) {
      store.checkRoom(
          stock.loaded() + made, stock.loadedBytes() + made * trace.survey().meanBytes());
    }
  }

  /** The store must be created. Empty if the run was stopped first. */
  public Optional<Stocking.Stocked> stock(Preload records, long seed) throws StoreException {
    long loaded = trace.survey().stock().loaded();
    listener.loading(loaded);
    long startNanos = System.nanoTime();
    if (!sweep.run(
        records.batches(),
        Stocking.PATIENCE,
        () -> new Batches(records, seed),
        listener::advanced)) {
      return Optional.empty();
    }
    long loadedNanos = System.nanoTime();
    listener.settling();
    store.settle();
    return Optional.of(
        new Stocking.Stocked(
            loaded, 0, 0, loadedNanos - startNanos, System.nanoTime() - loadedNanos));
  }

  /** One thread's batches. It keeps the last, since a step that fails is taken again. */
  private final class Batches implements Sweep.Step {
    private final Preload records;
    private final long seed;
    private long taken = -1;
    private List<Request> batch = List.of();

    Batches(Preload records, long seed) {
      this.records = records;
      this.seed = seed;
    }

    @Override
    public int take(long number) throws StoreException {
      if (number != taken) {
        taken = number;
        batch = records.next(seed);
      }
      if (!batch.isEmpty()) {
        store.load(batch);
      }
      return batch.size();
    }
  }
}
