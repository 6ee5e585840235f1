package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.Outcome;
import java.util.List;

/** Makes and sends one portable request at a time. */
@SuppressWarnings("EnumOrdinal") // RecordingBenchmark: an array is the cheapest map.
final class PortableSender implements Demand.Sender {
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

  Request request() {
    return request;
  }

  /** Hears that the request is about to go into a pipeline, and gives the place for its answer. */
  Reply pipelined() {
    maker.sending();
    return exchange.expect(request);
  }

  Ending answered(boolean found) {
    return exchange.answered(request, found);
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
