package dev.storebench.engine.load;

import dev.storebench.adapters.api.Store;
import dev.storebench.engine.tally.Ending;
import dev.storebench.workloads.RequestBlock;

/** Makes a closed loop's requests a block at a time, and sends them one by one. */
final class BlockSender implements Demand.Sender {
  private final RequestBlock block;
  private final Places places;
  private final Exchange exchange;
  private long first = -RequestBlock.SIZE;
  private int place;

  BlockSender(Store store, Source source, RequestBlock block) {
    this.block = block;
    places = new Places(source);
    exchange = new Exchange(store, source);
  }

  @Override
  public boolean hasMade(long index) {
    return index - first < RequestBlock.SIZE;
  }

  @Override
  public int prepare(long index, long dueNanos) {
    if (!hasMade(index)) {
      first = index;
      block.make(first);
    }
    place = (int) (index - first);
    return places.of(block.request(place).operation());
  }

  @Override
  public int operationAt(long index) {
    throw new IllegalStateException("a closed loop drops no request");
  }

  @Override
  public Ending send() {
    return exchange.perform(block.request(place), 0);
  }

  @Override
  public void ended(Ending ending) {}
}
