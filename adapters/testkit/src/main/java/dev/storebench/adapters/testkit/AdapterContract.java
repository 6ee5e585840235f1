package dev.storebench.adapters.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.testkit.Answer.Found;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every adapter that keeps data must do. Extend it and name the adapter. A server is started
 * from the adapter's recipe, once for the class, and each test has a namespace of its own.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class AdapterContract {
  /** Two of the names are words of SQL, and one is a likely name for a key column. */
  private static final List<String> FIELDS = List.of("field0", "order", "key");

  private Path folder;
  private @Nullable Hosted hosted;
  private int tests;
  private Requests requests;
  private Store store;

  /** The adapter under test. */
  protected abstract Adapter adapter();

  /** The settings to test under. Override it to give a server less memory, for instance. */
  protected StoreSettings settings(Durability durability) {
    String type = adapter().type();
    long memory = StoreSettings.DEFAULT_MEMORY_BYTES;
    return new StoreSettings(type, type, null, null, null, durability, memory, Map.of(), Map.of());
  }

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  @BeforeEach
  void openStore() throws Exception {
    if (hosted == null) {
      // Not in takeFolder, so that a missing server skips each test by name.
      hosted = new Hosted(adapter(), settings(Durability.ASYNC), folder);
    }
    Set<Operation> operations = EnumSet.allOf(Operation.class);
    operations.removeIf(each -> adapter().support(each) instanceof Support.NotApplicable);
    requests = new Requests(new Layout(FIELDS, operations));
    tests++;
    store = open(namespace());
    store.create();
  }

  @AfterEach
  void closeStore() {
    if (hosted != null) {
      store.close();
    }
  }

  @AfterAll
  void stopNodes() {
    if (hosted != null) {
      hosted.close();
    }
  }

  @Test
  void adapterIsRegisteredUnderItsType() {
    assertThat(ServiceLoader.load(Adapter.class))
        .filteredOn(found -> found.type().equals(adapter().type()))
        .singleElement()
        .isInstanceOf(adapter().getClass());
  }

  @Test
  void readAnswersWithWhatWasInserted() throws Exception {
    store.insert(requests.insert("user1", "a", "bb", "ccc"));
    store.insert(requests.insert("user10", "x", "y", "z"));
    assertThat(read("user1")).containsExactly(found("user1", "a", "bb", "ccc"));
  }

  @Test
  void readOfOneFieldAnswersWithThatFieldOnly() throws Exception {
    store.insert(requests.insert("user1", "a", "bb", "ccc"));
    assertThat(Answer.to(requests.read("user1", 1), store))
        .containsExactly(new Found("user1", Map.of(1, "bb")));
  }

  @Test
  void absentRecordGivesNoAnswer() throws Exception {
    store.insert(requests.insert("user1", "a", "b", "c"));
    assertThat(read("user")).isEmpty();
    assertThat(read("USER1")).isEmpty();
    assertThat(Answer.to(requests.read("user2", 1), store)).isEmpty();
  }

  @Test
  void updateOfOneFieldKeepsTheOthers() throws Exception {
    assumeServed(Operation.UPDATE);
    store.insert(requests.insert("user1", "aaa", "bbb", "ccc"));
    assertThat(store.update(requests.update("user1", 1, "much longer"))).isTrue();
    assertThat(read("user1")).containsExactly(found("user1", "aaa", "much longer", "ccc"));
    assertThat(store.update(requests.update("user1", 0, "x"))).isTrue();
    assertThat(store.update(requests.update("user1", 2, ""))).isTrue();
    assertThat(read("user1")).containsExactly(found("user1", "x", "much longer", ""));
  }

  @Test
  void updateOfAllFieldsReplacesThem() throws Exception {
    assumeServed(Operation.UPDATE);
    store.insert(requests.insert("user1", "a", "b", "c"));
    assertThat(store.update(requests.write(Operation.UPDATE, "user1", "d", "e", "f"))).isTrue();
    assertThat(read("user1")).containsExactly(found("user1", "d", "e", "f"));
  }

  @Test
  void updateOfAnAbsentRecordSaysSoOrWrites() throws Exception {
    assumeServed(Operation.UPDATE);
    boolean wrote = store.update(requests.update("user1", 1, "b"));
    Found written = new Found("user1", Map.of(1, "b"));
    assertThat(Answer.to(requests.read("user1", 1), store))
        .isIn(wrote ? List.of(List.of(written)) : List.of(List.of(), List.of(written)));
  }

  @Test
  void concurrentUpdatesOfDifferentFieldsAllSurvive() throws Exception {
    assumeServed(Operation.UPDATE);
    store.insert(requests.insert("user1", "", "", ""));
    List<Callable<Boolean>> writers = new ArrayList<>();
    IntStream.range(0, FIELDS.size()).forEach(field -> writers.add(() -> keepsUpdates(field)));
    ExecutorService threads = Executors.newFixedThreadPool(writers.size());
    try {
      for (Future<Boolean> writer : threads.invokeAll(writers)) {
        assertThat(writer.get()).as("each writer read its own updates back").isTrue();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(read("user1")).containsExactly(found("user1", "500", "500", "500"));
  }

  private boolean keepsUpdates(int field) throws StoreException {
    for (int round = 1; round <= 500; round++) {
      String value = Integer.toString(round);
      if (!store.update(requests.update("user1", field, value))
          || !value.equals(read("user1").get(0).fields().get(field))) {
        return false;
      }
    }
    return true;
  }

  @Test
  void upsertWritesNewAndExistingRecords() throws Exception {
    assumeServed(Operation.UPSERT);
    store.upsert(requests.write(Operation.UPSERT, "user1", "a", "b", "c"));
    assertThat(read("user1")).containsExactly(found("user1", "a", "b", "c"));
    store.upsert(requests.write(Operation.UPSERT, "user1", "d", "e", "f"));
    assertThat(read("user1")).containsExactly(found("user1", "d", "e", "f"));
  }

  @Test
  void binaryEmptyAndLargeValuesComeBackUnchanged() throws Exception {
    String everyByte = IntStream.range(0, 256).mapToObj(Character::toString).collect(joining());
    String large = everyByte.repeat(1024);
    store.insert(requests.insert("user1", everyByte, "", large));
    assertThat(read("user1")).containsExactly(found("user1", everyByte, "", large));
    assertThat(Answer.to(requests.read("user1", 1), store))
        .containsExactly(new Found("user1", Map.of(1, "")));
  }

  @Test
  void keysWithPunctuationStayText() throws Exception {
    String key = "a'b\"; *:{c}\\%";
    store.insert(requests.insert(key, "a", "b", "c"));
    assertThat(read(key)).containsExactly(found(key, "a", "b", "c"));
  }

  @Test
  void scanFollowsByteOrderFromItsKeyUpToItsLimit() throws Exception {
    assumeServed(Operation.SCAN);
    for (String key : List.of("b", "a9", "B", "a10", "a1", "c")) {
      store.insert(requests.insert(key, key, "y", "z"));
    }
    assertThat(scan("A", 100)).containsExactly("B", "a1", "a10", "a9", "b", "c");
    assertThat(scan("a10", 3)).containsExactly("a10", "a9", "b");
    assertThat(scan("a2", 1)).containsExactly("a9");
    assertThat(scan("d", 5)).isEmpty();
  }

  @Test
  void scanAnswersWithTheRequestedFields() throws Exception {
    assumeServed(Operation.SCAN);
    store.insert(requests.insert("user1", "a", "b", "c"));
    store.insert(requests.insert("user2", "d", "e", "f"));
    Request scan = requests.scan("user1", 2);
    assertThat(Answer.to(scan, store))
        .containsExactly(found("user1", "a", "b", "c"), found("user2", "d", "e", "f"));
    scan.setReadFields(new Fields(2, 3));
    assertThat(Answer.to(scan, store))
        .containsExactly(new Found("user1", Map.of(2, "c")), new Found("user2", Map.of(2, "f")));
  }

  @Test
  void deleteRemovesOneRecordAndAcceptsAnAbsentOne() throws Exception {
    store.insert(requests.insert("user1", "a", "b", "c"));
    store.insert(requests.insert("user2", "d", "e", "f"));
    store.delete(requests.delete("user1"));
    store.delete(requests.delete("user1"));
    assertThat(read("user1")).isEmpty();
    assertThat(read("user2")).hasSize(1);
    assumeServed(Operation.SCAN);
    assertThat(scan("user", 1)).containsExactly("user2");
  }

  @Test
  void loadingBatchesTwiceLeavesExactlyTheRecords() throws Exception {
    List<String> keys = IntStream.range(0, 1003).mapToObj(i -> "user" + i).toList();
    List<Request> all = keys.stream().map(key -> requests.insert(key, key, "", "z")).toList();
    for (int from = 0; from < all.size(); from += 250) {
      List<Request> batch = all.subList(from, Math.min(from + 250, all.size()));
      store.load(batch);
      store.load(batch);
    }
    store.settle();
    for (String key : keys) {
      assertThat(read(key)).containsExactly(found(key, key, "", "z"));
    }
    assumeServed(Operation.SCAN);
    assertThat(scan("user", 2000)).isEqualTo(keys.stream().sorted().toList());
  }

  @Test
  void dataSurvivesCloseReopenAndAnotherCreate() throws Exception {
    store.load(List.of(requests.insert("loaded", "a", "b", "c")));
    store.settle();
    store.insert(requests.insert("inserted", "d", "e", "f"));
    reopen(namespace());
    assertThat(read("loaded")).containsExactly(found("loaded", "a", "b", "c"));
    store.create();
    assertThat(read("inserted")).containsExactly(found("inserted", "d", "e", "f"));
  }

  @Test
  void removeLeavesAnotherNamespaceAlone() throws Exception {
    store.insert(requests.insert("user1", "our", "own", "record"));
    // One name is the start of the other, which a careless prefix would match.
    String other = namespace() + "_other";
    reopen(other);
    store.create();
    store.insert(requests.insert("user1", "not", "our", "record"));
    reopen(namespace());
    store.remove();
    store.remove();
    store.create();
    assertThat(read("user1")).isEmpty();
    reopen(other);
    assertThat(read("user1")).containsExactly(found("user1", "not", "our", "record"));
  }

  @Test
  void readsInsertsAndDeletesWorkWhateverTheLayoutAsks() throws Exception {
    requests = new Requests(new Layout(List.of("only"), Set.of(Operation.UPDATE)));
    reopen(namespace() + "_plain");
    store.create();
    store.insert(requests.insert("user1", "a"));
    assertThat(read("user1")).containsExactly(found("user1", "a"));
    store.delete(requests.delete("user1"));
    assertThat(read("user1")).isEmpty();
  }

  @Test
  void closedStoreFailsRequests() {
    store.close();
    assertThatThrownBy(() -> read("user1")).isInstanceOf(StoreException.class);
    assertThatThrownBy(() -> store.insert(requests.insert("user1", "a", "b", "c")))
        .isInstanceOf(StoreException.class);
  }

  @ParameterizedTest
  @EnumSource(Durability.class)
  void describeReportsTheDurabilityThatWasSet(Durability durability, @TempDir Path own)
      throws Exception {
    try (Hosted other = new Hosted(adapter(), settings(durability), own);
        Store described = other.open(namespace(), requests.layout())) {
      described.create();
      Profile profile = described.describe();
      assertThat(profile.durability()).isEqualTo(durability);
      assertThat(profile.server()).containsPattern("\\d+\\.\\d+");
      assertThat(profile.driver()).containsPattern("\\d+\\.\\d+");
      assertThat(profile.promise()).endsWith(".");
      assertThat(profile.settings()).isNotEmpty().noneMatch(setting -> setting.value() == null);
    }
  }

  private String namespace() {
    return "storebench_" + tests;
  }

  private Store open(String namespace) throws StoreException {
    return requireNonNull(hosted).open(namespace, requests.layout());
  }

  private void reopen(String namespace) throws StoreException {
    store.close();
    store = open(namespace);
  }

  private void assumeServed(Operation operation) {
    assumeTrue(requests.layout().operations().contains(operation), "no " + operation.label());
  }

  private List<Found> read(String key) throws StoreException {
    return Answer.to(requests.read(key), store);
  }

  private List<String> scan(String key, int limit) throws StoreException {
    return Answer.to(requests.scan(key, limit), store).stream().map(Found::key).toList();
  }

  private static Found found(String key, String... values) {
    Map<Integer, String> fields = new TreeMap<>();
    for (String value : values) {
      fields.put(fields.size(), value);
    }
    return new Found(key, fields);
  }
}
