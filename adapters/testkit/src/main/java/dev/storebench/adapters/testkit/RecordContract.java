package dev.storebench.adapters.testkit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.testkit.Answer.Found;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Records. */
abstract class RecordContract extends Part {
  @Override
  Layout layout() {
    return served(Operation.Family.RECORDS);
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
    assertThat(together(writers)).as("each writer read its own updates back").containsOnly(true);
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

  private void assumeServed(Operation operation) {
    assumeTrue(requests.layout().operations().contains(operation), "no " + operation.label());
  }
}
