package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import org.junit.jupiter.api.Test;

/** What lets storebench keep data on a server, and find it again. */
abstract class ServerContract extends Part {
  @Override
  Layout layout() {
    assumeTrue(adapter().kind() == Adapter.Kind.SERVER, "no server");
    return served(Operation.Family.values());
  }

  @Test
  void noteLastsUntilItIsReplacedOrRemoved() throws Exception {
    assertThat(store.readNote()).isEmpty();
    store.writeNote("first");
    store.writeNote("it's 50% \\ done");
    reopen(namespace());
    assertThat(store.readNote()).contains("it's 50% \\ done");
    store.create();
    assertThat(store.readNote()).contains("it's 50% \\ done");
    store.remove();
    assertThat(store.readNote()).isEmpty();
  }

  @Test
  void namespaceIsListedUntilItIsRemovedAndLookingMakesNone() throws Exception {
    store.insert(requests.insert("user1", "a", "b", "c"));
    store.writeNote("note");
    String longest = (namespace() + "_" + "x".repeat(36)).substring(0, 36);
    reopen(longest);
    assertThat(store.readNote()).isEmpty();
    assertThat(store.namespaces())
        .containsOnlyOnce(namespace())
        .doesNotContain(longest)
        .noneMatch(name -> name.contains("__"));
    store.create();
    store.writeNote("note");
    assertThat(store.namespaces()).contains(namespace(), longest);
    store.remove();
    assertThat(store.namespaces()).contains(namespace()).doesNotContain(longest);
  }

  @Test
  void smallLoadHasRoom() {
    assertThatNoException().isThrownBy(() -> store.checkRoom(1000, 1_000_000));
  }
}
