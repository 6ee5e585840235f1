package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.Outcome;
import dev.storebench.workloads.NamedOperation;
import java.util.List;

/** Portable requests from a source, put to a store. */
public record PortableDemand(Store store, Source source) implements Demand {
  @Override
  public List<NamedOperation> operations() {
    return NamedOperation.of(source.operations());
  }

  @Override
  public boolean overlaps() {
    return store.overlapsRequests();
  }

  @Override
  public Sender sender() {
    return new PortableSender(store, source);
  }

  @SuppressWarnings("EnumOrdinal") // RecordingBenchmark: an array is the cheapest map.
  private static final class PortableSender implements Sender {
    private final int[] places = new int[Operation.values().length];
    private final Source.Maker maker;
    private final Request request;
    private final Exchange exchange;

    PortableSender(Store store, Source source) {
      List<Operation> inOrder = source.operations().stream().sorted().toList();
      inOrder.forEach(operation -> places[operation.ordinal()] = inOrder.indexOf(operation));
      maker = source.maker();
      request = new Request(source.layout());
      exchange =
          new Exchange(
              store,
              source.layout().fields().size(),
              source.missesExpected(),
              source.scansFromPrefix());
    }

    @Override
    public int prepare(long index, long dueNanos) {
      maker.fill(index, dueNanos, request);
      return places[request.operation().ordinal()];
    }

    @Override
    public int operationAt(long index) {
      return places[maker.operationAt(index).ordinal()];
    }

    @Override
    public Ending send() {
      maker.sending();
      return exchange.perform(request, maker.leastItems());
    }

    @Override
    public void ended(Ending ending) {
      if (ending.ok()) {
        maker.acknowledged();
      } else if (ending.outcome() == Outcome.FAILED) {
        maker.refused();
      }
    }
  }
}
