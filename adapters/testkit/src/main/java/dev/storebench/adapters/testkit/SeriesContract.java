package dev.storebench.adapters.testkit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.testkit.Answer.Item;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Series. */
abstract class SeriesContract extends Part {
  private static final long LATEST_MILLIS = (1L << 47) - 1;

  @Override
  Layout layout() {
    return served(Operation.Family.SERIES);
  }

  @Test
  void rangeHasItsFirstTimeAndNotItsLastInOrderUpToItsLimit() throws Exception {
    for (long time : new long[] {1000, 9, 256, 10, 255}) {
      store.append(requests.append("user1", time, 0, "v"));
    }
    assertThat(times("user1", 0, 2000, 100)).containsExactly(9L, 10L, 255L, 256L, 1000L);
    assertThat(times("user1", 10, 1000, 100)).containsExactly(10L, 255L, 256L);
    assertThat(times("user1", 10, 2000, 2)).containsExactly(10L, 255L);
    assertThat(times("user1", 11, 255, 100)).isEmpty();
  }

  @Test
  void itemsThatShareATimeAndAValueAllSurviveInOrderOfId() throws Exception {
    long[] ids = {256, Long.MAX_VALUE, 9, 10, 0, 128, Long.MAX_VALUE - 1};
    for (long id : ids) {
      store.append(requests.append("user1", LATEST_MILLIS - 1, id, "same"));
    }
    store.append(requests.append("user1", LATEST_MILLIS - 2, 300, "earlier"));
    assertThat(range("user1", LATEST_MILLIS - 1, LATEST_MILLIS, 100))
        .isEqualTo(
            LongStream.of(ids)
                .sorted()
                .mapToObj(id -> new Item(LATEST_MILLIS - 1, id, "same"))
                .toList());
    assertThat(range("user1", 0, LATEST_MILLIS, 3))
        .extracting(Item::id)
        .containsExactly(300L, 0L, 9L);
  }

  @Test
  void concurrentAppendsAtOneTimeAllSurvive() throws Exception {
    together(IntStream.range(0, 4).mapToObj(this::appender).toList());
    assertThat(range("user1", 5, 6, 1000))
        .extracting(Item::id)
        .isEqualTo(LongStream.range(0, 200).boxed().toList());
  }

  private Callable<Integer> appender(int thread) {
    return () -> {
      for (int id = thread; id < 200; id += 4) {
        store.append(requests.append("user1", 5, id, "v"));
      }
      return thread;
    };
  }

  @Test
  void seriesAreApartFromEachOtherAndFromRecords() throws Exception {
    String everyByte = IntStream.range(0, 256).mapToObj(Character::toString).collect(joining());
    store.insert(requests.insert("user1", "a", "b", "c"));
    store.append(requests.append("user1", 1, 1, everyByte));
    store.append(requests.append("user10", 1, 1, ""));
    assertThat(range("user1", 0, LATEST_MILLIS, 9)).containsExactly(new Item(1, 1, everyByte));
    assertThat(range("user10", 0, LATEST_MILLIS, 9)).containsExactly(new Item(1, 1, ""));
    assertThat(range("user", 0, LATEST_MILLIS, 9)).isEmpty();
    assertThat(read("user1")).containsExactly(found("user1", "a", "b", "c"));
    assertThat(read("user10")).isEmpty();
  }

  /** More items than the first page of any driver's answer holds. */
  @Test
  void loadingBatchesTwiceLeavesExactlyTheItems() throws Exception {
    List<Request> all =
        IntStream.range(0, 6003)
            .mapToObj(i -> requests.append(i % 100 == 0 ? "user2" : "user1", i / 2, i, "v" + i))
            .toList();
    for (int from = 0; from < all.size(); from += 1000) {
      List<Request> batch = all.subList(from, Math.min(from + 1000, all.size()));
      store.loadItems(batch);
      store.loadItems(batch);
    }
    store.settle();
    reopen(namespace());
    assertThat(range("user1", 0, 6003, 10_000))
        .isEqualTo(
            IntStream.range(0, 6003)
                .filter(i -> i % 100 != 0)
                .mapToObj(i -> new Item(i / 2, i, "v" + i))
                .toList());
    assertThat(range("user2", 0, 6003, 10_000)).hasSize(61);
  }

  @Test
  void removeTakesTheSeriesUnderAnyLayout() throws Exception {
    store.append(requests.append("user1", 1, 1, "v"));
    removeUnderAnotherLayout();
    assertThat(range("user1", 0, 9, 9)).isEmpty();
  }

  private List<Item> range(String key, long from, long until, int limit) throws StoreException {
    return Answer.items(requests.range(key, from, until, limit), store);
  }

  private List<Long> times(String key, long from, long until, int limit) throws StoreException {
    return range(key, from, until, limit).stream().map(Item::timeMillis).toList();
  }
}
