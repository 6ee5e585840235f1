package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.testkit.Answer.Found;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one request of a pipeline ended.
 *
 * @param found as given to {@link Pipeline#answered}; false after an error
 * @param records what a read found
 * @param error null if it was acknowledged
 * @param turn how many of its pipeline ended before it
 */
public record Sent(boolean found, List<Found> records, @Nullable StoreException error, int turn) {
  /**
   * Sends requests as one pipeline, and checks that each is ended once, on the calling thread.
   *
   * @return their ends, in the order of the requests
   */
  public static List<Sent> through(Store store, List<Request> requests) {
    Ends ends = new Ends(requests);
    try {
      store.send(ends);
    } catch (StoreException e) {
      for (int place = 0; place < requests.size(); place++) {
        if (ends.sent.get(place) == null) {
          ends.failed(place, e);
        }
      }
    }
    assertThat(ends.sent).as("the ends of all requests").doesNotContainNull();
    return List.copyOf(ends.sent);
  }

  /** "ok", "missed", "failed" or "unknown". */
  public String outcome() {
    if (error == null) {
      return found ? "ok" : "missed";
    }
    return error.mayHaveTakenEffect() ? "unknown" : "failed";
  }

  private static final class Ends implements Pipeline {
    private final Thread caller = Thread.currentThread();
    private final List<Request> requests;
    private final List<Answer> answers;
    private final List<Sent> sent;
    private int turn;

    Ends(List<Request> requests) {
      this.requests = requests;
      answers = requests.stream().map(request -> new Answer()).toList();
      sent = new ArrayList<>(Collections.nCopies(requests.size(), null));
    }

    @Override
    public int size() {
      return requests.size();
    }

    @Override
    public Request request(int place) {
      return requests.get(place);
    }

    @Override
    public Reply reply(int place) {
      requireOpen(place);
      return answers.get(place);
    }

    @Override
    public void answered(int place, boolean found) {
      requireOpen(place);
      sent.set(place, new Sent(found, List.copyOf(answers.get(place).records()), null, turn++));
    }

    @Override
    public void failed(int place, StoreException error) {
      requireOpen(place);
      sent.set(place, new Sent(false, List.of(), error, turn++));
    }

    private void requireOpen(int place) {
      assertThat(Thread.currentThread()).as("the thread of request %d", place).isSameAs(caller);
      assertThat(sent.get(place)).as("an earlier end of request %d", place).isNull();
    }
  }
}
