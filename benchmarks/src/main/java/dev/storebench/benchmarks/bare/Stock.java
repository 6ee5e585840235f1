package dev.storebench.benchmarks.bare;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.benchmarks.Definitions;
import dev.storebench.engine.data.Namespaces;
import dev.storebench.engine.plan.Adapters;
import dev.storebench.workloads.DataSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Fresh records in a namespace of their own, loaded and settled by the store's adapter. */
public record Stock(Adapter adapter, Target target, DataSet data) implements AutoCloseable {
  /** Few enough to stay in every store's cache, so that the client's cost can show. */
  public static final int RECORDS = 10_000;

  private static final int BATCH = 1000;

  public static Adapter adapterOf(String type) {
    return Adapters.installed().ofType(type).orElseThrow();
  }

  /** No write waits for the disk, which would hide the client's cost. */
  public static StoreSettings hosted(String type) {
    return StoreSettings.of(type).withDurability(Durability.NONE);
  }

  /** The location is a server's URL, or an embedded store's folder. */
  public static Stock load(String type, String location, String workload, int connections)
      throws StoreException {
    Adapter adapter = adapterOf(type);
    DataSet data = new DataSet(Definitions.workload(workload), RECORDS, 1);
    Target target =
        new Target(
            adapter.recipe().isEmpty()
                ? hosted(type)
                : StoreSettings.of(type).at(location, null, null),
            location,
            Namespaces.fresh(),
            data.workload().layout(),
            connections,
            Duration.ofSeconds(30));
    try (Store store = adapter.open(target)) {
      store.create();
      for (int first = 0; first < RECORDS; first += BATCH) {
        List<Request> batch = new ArrayList<>();
        for (int i = 0; i < BATCH; i++) {
          batch.add(new Request(target.layout()));
          data.fill(first + i, batch.get(i));
        }
        store.load(batch);
      }
      store.settle();
    }
    return new Stock(adapter, target, data);
  }

  public Driver openBare() throws Exception {
    return switch (adapter.type()) {
      case "rocksdb" -> new BareRocksDb(target);
      case "sqlite" -> BareJdbc.sqlite(target);
      case "redis" -> new BareRedis(target);
      case "postgres" -> BareJdbc.postgres(target);
      case "mongodb" -> new BareMongo(target);
      case "cassandra" -> new BareCassandra(target);
      default -> throw new IllegalArgumentException("no bare loop for " + adapter.type());
    };
  }

  /** Removes the records, as a trial does. */
  @Override
  public void close() throws StoreException {
    try (Store store = adapter.open(target)) {
      store.remove();
    }
  }
}
