package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Support;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Records with a time to live. Stores count it in whole seconds, so each gets one of grace. */
abstract class ExpiryContract extends Part {
  private static final int SHORT_SECONDS = 2;
  private static final int LONG_SECONDS = 3600;

  @Override
  Layout layout() {
    assumeFalse(adapter().expiry() instanceof Support.NotApplicable, "no ttl");
    return new Layout(FIELDS, served(Operation.Family.RECORDS).operations(), true);
  }

  /** One test, so that all cases share one wait. */
  @Test
  void recordsLastAsLongAsTheirLatestWholeWriteSays() throws Exception {
    store.load(List.of(write("a-loaded", SHORT_SECONDS), write("b-loaded", LONG_SECONDS)));
    store.insert(write("a-inserted", SHORT_SECONDS));
    store.upsert(upsert("a-upserted", SHORT_SECONDS));
    store.insert(write("b-inserted", LONG_SECONDS));
    store.insert(write("b-lasting", 0));
    store.insert(write("prolonged", SHORT_SECONDS));
    store.upsert(upsert("prolonged", LONG_SECONDS));
    store.insert(write("made-lasting", SHORT_SECONDS));
    store.upsert(upsert("made-lasting", 0));
    store.insert(write("shortened", LONG_SECONDS));
    store.upsert(upsert("shortened", SHORT_SECONDS));
    store.insert(write("updated", SHORT_SECONDS));
    store.update(update("updated"));
    store.update(update("only-updated"));

    Thread.sleep((SHORT_SECONDS + 1) * 1000L + 100);

    assertGone("a-loaded", "a-inserted", "a-upserted", "shortened", "updated", "only-updated");
    assertWhole("b-loaded", "b-inserted", "b-lasting", "prolonged", "made-lasting");
    if (requests.layout().operations().contains(Operation.SCAN)) {
      assertThat(scan("a", 2)).containsExactly("b-inserted", "b-lasting");
    }
    store.upsert(upsert("shortened", LONG_SECONDS));
    assertWhole("shortened");
    store.update(update("updated"));
    assertThat(read("updated"))
        .as("an update brings no expired field back")
        .allSatisfy(part -> assertThat(part.fields()).containsOnlyKeys(1));
  }

  private void assertGone(String... keys) throws StoreException {
    for (String key : keys) {
      assertThat(read(key)).as(key).isEmpty();
      assertThat(Answer.to(requests.read(key, 1), store)).as(key).isEmpty();
    }
  }

  private void assertWhole(String... keys) throws StoreException {
    for (String key : keys) {
      assertThat(read(key)).containsExactly(found(key, "x", "y", "z"));
    }
  }

  private Request write(String key, int ttlSeconds) {
    Request request = requests.insert(key, "x", "y", "z");
    request.setTtlSeconds(ttlSeconds);
    return request;
  }

  private Request upsert(String key, int ttlSeconds) {
    Request request = write(key, ttlSeconds);
    request.setOperation(Operation.UPSERT);
    return request;
  }

  private Request update(String key) {
    Request request = requests.update(key, 1, "new");
    request.setTtlSeconds(SHORT_SECONDS);
    return request;
  }
}
