package dev.storebench.adapters.noop;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Answer.Found;
import dev.storebench.adapters.testkit.Requests;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NoopStoreTest {
  private final Requests requests = new Requests(new Layout(List.of("a", "b"), Set.of()));
  private final NoopStore store = new NoopStore();

  @Test
  void adapterIsRegistered() {
    assertThat(ServiceLoader.load(Adapter.class)).extracting(Adapter::type).containsExactly("noop");
  }

  @Test
  void answersWithTheRequestedKeyAndFields() throws Exception {
    assertThat(Answer.to(requests.read("user1"), store))
        .containsExactly(new Found("user1", Map.of(0, "", 1, "")));
    assertThat(Answer.to(requests.read("user2", 1), store))
        .containsExactly(new Found("user2", Map.of(1, "")));
    assertThat(Answer.to(requests.scan("user3", 5), store))
        .containsExactly(new Found("user3", Map.of(0, "", 1, "")));
  }

  @Test
  void servesEverythingAndKeepsNothing() throws Exception {
    NoopAdapter adapter = new NoopAdapter();
    assertThat(Operation.values()).extracting(adapter::support).containsOnly(new Support.Native());
    assertThat(adapter.expiry()).isEqualTo(new Support.Native());
    store.loadItems(List.of(requests.append("user1", 1, 1, "v")));
    store.increment(requests.increment("user1", 7));
    assertThat(Answer.items(requests.range("user1", 0, 9, 9), store)).isEmpty();
    assertThat(store.total(requests.total("user1"))).isZero();
  }

  @Test
  void digestDependsOnEveryByteAndNoOther() {
    Bytes bytes = new Bytes();
    byte[] array = bytes.resize(21);
    for (int at = 0; at < array.length; at++) {
      long before = NoopStore.digest(bytes);
      array[at]++;
      assertThat(NoopStore.digest(bytes) != before).as("byte %d", at).isEqualTo(at < 21);
    }
  }

  @Test
  void requestsAllocateNothing() {
    Request request = requests.insert("user1", "a".repeat(100), "b".repeat(100));
    Request item = requests.append("user1", 1, 1, "v".repeat(100));
    Reply reply =
        new Reply() {
          @Override
          public void item(long timeMillis, long id, byte[] value, int offset, int length) {}

          @Override
          public void record(byte[] key, int offset, int length) {}

          @Override
          public void field(int field, byte[] value, int offset, int length) {}
        };
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    store.upsert(request);
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 200_000; i++) {
      store.upsert(request);
      store.read(request, reply);
      store.append(item);
      store.range(item, reply);
      store.increment(request);
      store.total(request);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(200_000);
  }
}
