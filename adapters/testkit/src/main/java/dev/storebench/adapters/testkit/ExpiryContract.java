package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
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

  @Test
  void recordsAreGoneOnceTheirTimeIsUpHoweverTheyWereWritten() throws Exception {
    store.load(List.of(write("a-loaded", SHORT_SECONDS), write("b-loaded", LONG_SECONDS)));
    store.insert(write("a-inserted", SHORT_SECONDS));
    store.upsert(upsert("a-upserted", SHORT_SECONDS));
    store.insert(write("b-inserted", LONG_SECONDS));
    store.insert(write("b-lasting", 0));
    outlast();
    for (String key : List.of("a-loaded", "a-inserted", "a-upserted")) {
      assertThat(read(key)).as(key).isEmpty();
      assertThat(Answer.to(requests.read(key, 1), store)).as(key).isEmpty();
    }
    for (String key : List.of("b-loaded", "b-inserted", "b-lasting")) {
      assertThat(read(key)).containsExactly(found(key, "x", "y", "z"));
    }
    assumeTrue(requests.layout().operations().contains(Operation.SCAN), "no scan");
    assertThat(scan("a", 2)).containsExactly("b-inserted", "b-lasting");
  }

  @Test
  void upsertSetsTheTimeAfreshAndBringsAnExpiredRecordBack() throws Exception {
    store.insert(write("longer", SHORT_SECONDS));
    store.upsert(upsert("longer", LONG_SECONDS));
    store.insert(write("lasting", SHORT_SECONDS));
    store.upsert(upsert("lasting", 0));
    store.insert(write("shorter", LONG_SECONDS));
    store.upsert(upsert("shorter", SHORT_SECONDS));
    outlast();
    assertThat(read("longer")).containsExactly(found("longer", "x", "y", "z"));
    assertThat(read("lasting")).containsExactly(found("lasting", "x", "y", "z"));
    assertThat(read("shorter")).isEmpty();
    store.upsert(upsert("shorter", LONG_SECONDS));
    assertThat(read("shorter")).containsExactly(found("shorter", "x", "y", "z"));
  }

  @Test
  void updateMakesNothingLastForEver() throws Exception {
    store.insert(write("user1", SHORT_SECONDS));
    store.update(update("user1"));
    store.update(update("absent"));
    outlast();
    assertThat(read("user1")).isEmpty();
    assertThat(read("absent")).isEmpty();
    store.update(update("user1"));
    assertThat(read("user1")).allSatisfy(part -> assertThat(part.fields()).containsOnlyKeys(1));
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

  private static void outlast() throws InterruptedException {
    Thread.sleep((SHORT_SECONDS + 1) * 1000L + 100);
  }
}
