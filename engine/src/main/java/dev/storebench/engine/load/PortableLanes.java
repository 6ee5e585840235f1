package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.tally.Ending;
import java.util.Arrays;
import java.util.Set;

/** Puts one thread's portable requests to a store as a pipeline, and judges each answer. */
final class PortableLanes implements Demand.Lanes, Pipeline {
  /** Those that are one exchange about one record. */
  static final Set<Operation> OPERATIONS =
      Set.of(
          Operation.READ, Operation.INSERT, Operation.UPSERT, Operation.UPDATE, Operation.DELETE);

  private static final Ending FORGOTTEN =
      Ending.adapterError("the adapter told nothing of a request in its pipeline");

  private final Store store;
  private final PortableSender[] senders;
  private final Reply[] replies;
  private final boolean[] open;
  private Demand.Endings endings = (lane, ending) -> {};
  private int fromLane;
  private int size;

  PortableLanes(Store store, Source source, int count) {
    this.store = store;
    senders = new PortableSender[count];
    Arrays.setAll(senders, lane -> new PortableSender(store, source));
    replies = new Reply[count];
    open = new boolean[count];
  }

  @Override
  public Demand.Sender sender(int lane) {
    return senders[lane];
  }

  @Override
  public void send(int from, int to, Demand.Endings heard) {
    endings = heard;
    fromLane = from;
    size = to - from;
    for (int place = 0; place < size; place++) {
      replies[place] = senders[from + place].pipelined();
      open[place] = true;
    }
    Ending ofTheRest = FORGOTTEN;
    try {
      store.send(this);
    } catch (StoreException e) {
      ofTheRest = Ending.of(e);
    } catch (RuntimeException e) {
      ofTheRest = Ending.adapterError(e.toString());
    }
    for (int place = 0; place < size; place++) {
      end(place, ofTheRest);
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Request request(int place) {
    return senders[fromLane + place].request();
  }

  @Override
  public Reply reply(int place) {
    return replies[place];
  }

  @Override
  public void answered(int place, boolean found) {
    end(place, senders[fromLane + place].answered(found));
  }

  @Override
  public void failed(int place, StoreException error) {
    end(place, Ending.of(error));
  }

  private void end(int place, Ending ending) {
    if (open[place]) {
      open[place] = false;
      endings.ended(fromLane + place, ending);
    }
  }
}
