package dev.storebench.engine.load;

import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import dev.storebench.results.raw.Outcome;

/** Makes and sends one portable request at a time. */
final class PortableSender implements Demand.Sender {
  private final Places places;
  private final Source.Maker maker;
  private final Request request;
  private final Exchange exchange;

  PortableSender(Store store, Source source) {
    places = new Places(source);
    maker = source.maker();
    request = new Request(source.layout());
    exchange = new Exchange(store, source);
  }

  @Override
  public int prepare(long index, long dueNanos) {
    maker.fill(index, dueNanos, request);
    return places.of(request.operation());
  }

  @Override
  public int operationAt(long index) {
    return places.of(maker.operationAt(index));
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
