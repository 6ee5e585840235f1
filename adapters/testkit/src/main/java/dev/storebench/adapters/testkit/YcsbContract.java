package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * What every {@link YcsbBinding} must do. A subclass reaches the store with the bare driver, as
 * YCSB's binding does. It may be a nested class of a test that has a server already.
 */
public abstract class YcsbContract {
  protected static final Layout LAYOUT =
      new Layout(
          List.of("field0", "field1", "field2"),
          Set.of(Operation.READ, Operation.SCAN, Operation.INSERT, Operation.UPDATE));
  protected static final Requests REQUESTS = new Requests(LAYOUT);

  /** YCSB's values run from the space to DEL. */
  private static final String ODD = " '\"\\;?%$\u007f ";

  /** What a binding does with an insert of a key that exists, and an update of an absent one. */
  protected enum Writes {
    REFUSES_BOTH,
    REPLACES_BUT_UPDATES_ONLY_WHAT_EXISTS,
    WRITES_BOTH
  }

  protected abstract Adapter adapter();

  /** Those that lead to the store under test. */
  protected abstract Map<String, String> properties();

  protected abstract Writes writes();

  /** Inserts records as YCSB does, into a table made as its README says. */
  protected abstract void plant(String table, Map<String, Map<String, String>> records)
      throws Exception;

  /** A record's fields as YCSB reads them; none if it is absent. No store is open meanwhile. */
  protected abstract Map<String, String> dig(String table, String key) throws Exception;

  /** For each property, a value that is refused. A password in one is {@code hunter2}. */
  protected abstract List<Map.Entry<String, String>> mistakes();

  @Test
  final void usesWhatYcsbLoaded() throws Exception {
    Map<String, Map<String, String>> records = new TreeMap<>();
    for (int i = 10; i < 20; i++) {
      records.put("user" + i, fields("a" + i, ODD, "c"));
    }
    plant("Planted", records);
    try (Store store = open("Planted", Map.of())) {
      store.create();
      assertThat(Answer.to(REQUESTS.read("user12"), store)).containsExactly(found(12));
      assertThat(Answer.to(REQUESTS.read("user12", 1), store))
          .containsExactly(new Answer.Found("user12", Map.of(1, ODD)));
      assertThat(Answer.to(REQUESTS.read("user1"), store)).isEmpty();
      assertThat(Answer.to(REQUESTS.read("user1", 1), store)).isEmpty();
      assertScans(store);
      assertThat(store.update(REQUESTS.update("user12", 2, "longer"))).isTrue();
      store.delete(REQUESTS.delete("user13"));
    }
    assertThat(dig("Planted", "user12")).isEqualTo(fields("a12", ODD, "longer"));
    assertThat(dig("Planted", "user13")).isEmpty();
  }

  private static void assertScans(Store store) throws StoreException {
    if (store.scansInKeyOrder()) {
      assertThat(Answer.to(REQUESTS.scan("user12", 3), store))
          .containsExactly(found(12), found(13), found(14));
      return;
    }
    int longest = 0;
    for (int i = 10; i < 20; i++) {
      List<Answer.Found> scanned = Answer.to(REQUESTS.scan("user" + i, 3), store);
      assertThat(scanned).contains(found(i)).doesNotHaveDuplicates();
      assertThat(scanned).allSatisfy(record -> assertThat(record.fields()).hasSize(3));
      longest = Math.max(longest, scanned.size());
    }
    assertThat(longest).isEqualTo(3);
  }

  @Test
  final void writesWhatYcsbCanReadAndNeverRemovesIt() throws Exception {
    try (Store store = open("made", Map.of())) {
      store.create();
      store.insert(REQUESTS.insert("user21", "a", ODD, "c"));
      List<Request> batch =
          List.of(
              REQUESTS.insert("user22", "d", "e", "f"), REQUESTS.insert("user23", "g", "", "i"));
      store.load(batch);
      store.load(batch);
      store.settle();
      store.upsert(REQUESTS.write(Operation.UPSERT, "user22", "x", "y", "z"));
      store.create();
      assertThatThrownBy(store::remove).hasMessageContaining("never removes");
      assertThatThrownBy(() -> store.writeNote("note")).isInstanceOf(StoreException.class);
      assertThat(store.describe().promise()).endsWith(".");
      assertThat(store.usage()).isNotEmpty();
    }
    assertThat(dig("made", "user21")).isEqualTo(fields("a", ODD, "c"));
    assertThat(dig("made", "user22")).isEqualTo(fields("x", "y", "z"));
    assertThat(dig("made", "user23")).isEqualTo(fields("g", "", "i"));
  }

  @Test
  final void treatsPresentAndAbsentKeysAsYcsbDoes() throws Exception {
    boolean creates = writes() == Writes.WRITES_BOTH;
    boolean replaces = writes() != Writes.REFUSES_BOTH;
    try (Store store = open("made", Map.of())) {
      store.create();
      store.insert(REQUESTS.insert("user31", "a", "b", "c"));
      Request again = REQUESTS.insert("user31", "x", "y", "z");
      if (replaces) {
        store.insert(again);
      } else {
        assertThatThrownBy(() -> store.insert(again))
            .isInstanceOfSatisfying(
                StoreException.class, e -> assertThat(e.errorClass()).startsWith("duplicate"));
      }
      assertThat(store.update(REQUESTS.update("user32", 1, "b"))).isEqualTo(creates);
    }
    assertThat(dig("made", "user31"))
        .isEqualTo(replaces ? fields("x", "y", "z") : fields("a", "b", "c"));
    assertThat(dig("made", "user32")).isEqualTo(creates ? Map.of("field1", "b") : Map.of());
  }

  @Test
  final void aBadPropertyNamesItselfAndNoPassword() {
    assertThat(binding().serves(properties())).isTrue();
    assertThat(mistakes()).isNotEmpty();
    for (Map.Entry<String, String> mistake : mistakes()) {
      assertThat(binding().properties()).contains(mistake.getKey());
      assertThatThrownBy(() -> binding().read(with(Map.ofEntries(mistake))), "%s", mistake)
          .isInstanceOfSatisfying(
              SettingException.class, e -> assertThat(e.key()).isEqualTo(mistake.getKey()))
          .hasMessageNotContaining("hunter2");
    }
  }

  protected final YcsbBinding binding() {
    return adapter().ycsb().orElseThrow();
  }

  /** The usual properties, with these on top. */
  final Map<String, String> with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(properties());
    all.putAll(more);
    return all;
  }

  protected final Store open(String table, Map<String, String> more) throws StoreException {
    YcsbBinding.Access access = binding().read(with(more));
    Target target =
        new Target(
            access.settings(), access.location(), "unused", LAYOUT, 2, Duration.ofSeconds(30));
    return binding().open(target, table, with(more));
  }

  protected static Map<String, String> fields(String first, String second, String third) {
    return Map.of("field0", first, "field1", second, "field2", third);
  }

  private static Answer.Found found(int number) {
    return new Answer.Found("user" + number, Map.of(0, "a" + number, 1, ODD, 2, "c"));
  }
}
