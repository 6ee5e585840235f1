package dev.storebench.engine.data;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.Exchange;
import dev.storebench.engine.tally.Ending;
import dev.storebench.workloads.DataSet;
import java.util.function.Consumer;

/** One thread's way to ask whether a store holds something, with the store's strongest read. */
public final class Lookup {
  private final Store store;
  private final DataSet data;
  private final Request request;
  private final Exchange exchange;

  /** The store is what {@link Store#strongest()} gave. */
  public Lookup(Store store, DataSet data) {
    Layout layout = data.workload().layout();
    this.store = store;
    this.data = data;
    request = new Request(layout);
    request.setStrongest(true);
    exchange = new Exchange(store, layout.fields().size(), false);
  }

  /** Whether the store holds all fields of the record whose key the argument writes. */
  public boolean findsRecord(Consumer<Bytes> key) throws StoreException {
    request.setOperation(Operation.READ);
    key.accept(request.key());
    return finds();
  }

  /**
   * Whether the store holds one of an evenly spread sample of the loaded records and items.
   *
   * @param place from 0 to {@code sample - 1}
   */
  public boolean findsLoaded(long place, long sample) throws StoreException {
    long number = (long) ((double) place / sample * data.size() + 0.5);
    if (number < data.loadedRecords()) {
      return findsRecord(key -> data.key(number, key));
    }
    data.fillItemRange(number - data.loadedRecords(), request);
    return finds();
  }

  /** The total of the counter with this key. */
  public long total(String key) throws StoreException {
    request.setOperation(Operation.TOTAL);
    request.key().set(key);
    return store.total(request);
  }

  /** Whether the record just found is also in the index that an emulated scan rests on. */
  boolean scanFindsItToo() throws StoreException {
    if (request.operation() != Operation.READ || !data.workload().mix().has(Operation.SCAN)) {
      return true;
    }
    request.setOperation(Operation.SCAN);
    request.setLimit(1);
    return finds();
  }

  private boolean finds() throws StoreException {
    Ending ending = exchange.perform(request, 1);
    if (ending.ok() || ending.missing()) {
      return ending.ok();
    }
    throw StoreException.unknown(ending.errorClass(), ending.message(), null);
  }
}
