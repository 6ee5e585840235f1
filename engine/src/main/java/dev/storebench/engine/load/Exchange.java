package dev.storebench.engine.load;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.tally.Ending;

/** One thread's way of putting a request to a store and judging the answer. */
public final class Exchange {
  private final Store store;
  private final boolean missesExpected;
  private final boolean scansFromPrefix;
  private final AnswerCheck answer;
  private final Ending absent;

  public Exchange(Store store, int fields, boolean missesExpected) {
    this(store, fields, missesExpected, false);
  }

  Exchange(Store store, Source source) {
    this(store, source.layout().fields().size(), source.missesExpected(), source.scansFromPrefix());
  }

  Exchange(Store store, int fields, boolean missesExpected, boolean scansFromPrefix) {
    this.scansFromPrefix = scansFromPrefix;
    this.store = store;
    this.missesExpected = missesExpected;
    this.answer = new AnswerCheck(fields);
    this.absent = missesExpected ? Ending.MISS : Ending.MISSING_RECORD;
  }

  /**
   * Blocks for as long as the store does.
   *
   * @param leastItems how many items a range must find
   */
  public Ending perform(Request request, int leastItems) {
    try {
      return switch (request.operation()) {
        case READ -> read(request);
        case SCAN -> {
          store.scan(request, answer.expect(request, request.limit()));
          if (!store.scansInKeyOrder()) {
            answer.acceptAnyKeys();
          }
          yield judge(
              (missesExpected && answer.records() > 0)
                  || (scansFromPrefix && answer.startsWithKey()));
        }
        case INSERT -> {
          store.insert(request);
          yield Ending.OK;
        }
        case UPSERT -> {
          store.upsert(request);
          yield Ending.OK;
        }
        case DELETE -> {
          store.delete(request);
          yield Ending.OK;
        }
        case UPDATE -> update(request);
        case READ_MODIFY_WRITE -> {
          Ending read = read(request);
          yield read.equals(Ending.OK) ? update(request) : read;
        }
        case APPEND -> {
          store.append(request);
          yield Ending.OK;
        }
        case RANGE -> range(request, leastItems);
        case INCREMENT -> {
          store.increment(request);
          yield Ending.OK;
        }
        case TOTAL -> store.total(request) < 0 ? Ending.WRONG_ANSWER : Ending.OK;
      };
    } catch (StoreException e) {
      return Ending.of(e);
    } catch (RuntimeException e) {
      return Ending.adapterError(e.toString());
    }
  }

  /** A read whose answer must have the values that are in the request. */
  public Ending verify(Request read) {
    answer.compareWith(read);
    Ending ending = perform(read, 0);
    return answer.stopComparing() || !ending.ok() ? ending : Ending.WRONG_VALUE;
  }

  /** The place for the one record that may answer a request. */
  Reply expect(Request request) {
    return answer.expect(request, 1);
  }

  /** Judges the answer to a request that was sent in a pipeline. */
  Ending answered(Request request, boolean found) {
    if (request.operation() == Operation.READ) {
      return judgeRead();
    }
    return found || request.operation() != Operation.UPDATE ? Ending.OK : absent;
  }

  private Ending read(Request request) throws StoreException {
    store.read(request, expect(request));
    return judgeRead();
  }

  private Ending judgeRead() {
    return answer.records() > 0 && !answer.startsAtKey() ? Ending.WRONG_ANSWER : judge(false);
  }

  private Ending range(Request request, int leastItems) throws StoreException {
    store.range(request, answer.expect(request, request.limit()));
    if (!answer.inOrderAndWithinLimit()) {
      return Ending.WRONG_ANSWER;
    }
    return answer.records() < leastItems ? Ending.MISSING_ITEM : Ending.OK;
  }

  private Ending update(Request request) throws StoreException {
    return store.update(request) ? Ending.OK : absent;
  }

  private Ending judge(boolean mayStartAfterKey) {
    if (!answer.inOrderAndWithinLimit()) {
      return Ending.WRONG_ANSWER;
    }
    if (!answer.startsAtKey() && !mayStartAfterKey) {
      return absent;
    }
    if (!answer.hasAllFields()) {
      // On some stores an update of a deleted record leaves a record with that one field.
      return missesExpected ? Ending.MISS : Ending.MISSING_FIELD;
    }
    return Ending.OK;
  }
}
