package dev.storebench.adapters.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.testkit.Answer.Found;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests that are sent together end as they would alone. The last test kills the server. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class PipelineContract extends Part {
  private static final Set<Operation> BY_KEY =
      Set.of(
          Operation.READ, Operation.INSERT, Operation.UPSERT, Operation.UPDATE, Operation.DELETE);
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  @Override
  Layout layout() {
    return new Layout(FIELDS, BY_KEY);
  }

  @BeforeEach
  void needsPipelines() {
    assumeTrue(BY_KEY.stream().anyMatch(store::pipelines), "no pipelines");
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true", "true, true"})
  void mixedRequestsEndAsTheyDoAlone(boolean scans, boolean expires) throws Exception {
    assumeTrue(!scans || !(adapter().support(Operation.SCAN) instanceof Support.NotApplicable));
    assumeTrue(!expires || !(adapter().expiry() instanceof Support.NotApplicable));
    Set<Operation> operations = EnumSet.copyOf(BY_KEY);
    if (scans) {
      operations.add(Operation.SCAN);
    }
    requests = new Requests(new Layout(FIELDS, operations, expires));
    reopen(namespace());
    store.remove();
    store.create();
    List<Request> together = mix("a");
    List<Request> alone = mix("b");

    List<Sent> ends = Sent.through(store, together);

    for (int i = 0; i < together.size(); i++) {
      Request twin = alone.get(i);
      String what = twin.operation().label() + " of " + together.get(i).key();
      assertThat(ends.get(i).outcome()).as(what).isEqualTo(alone(twin));
      if (twin.operation() == Operation.READ) {
        assertSameFields(what, ends.get(i).records(), Answer.to(twin, store));
      }
      assertSameFields(what, read(together.get(i).key().toString()), read(twin.key().toString()));
    }
    if (scans) {
      List<String> keys = scan("a", 100);
      assertThat(keys.stream().filter(key -> key.startsWith("a")).map(key -> key.substring(1)))
          .containsExactlyElementsOf(scan("b", 100).stream().map(key -> key.substring(1)).toList());
    }
  }

  @Test
  void sameKeyTwiceIsTwoRequests() throws Exception {
    store.load(
        List.of(requests.insert("read", "a", "b", "c"), requests.insert("written", "a", "b", "c")));
    List<Request> twice =
        pipelined(
            Stream.of(
                requests.read("read"),
                requests.update("written", 0, "x"),
                requests.read("read"),
                requests.update("written", 2, "z")));

    List<Sent> ends = Sent.through(store, twice);

    assertThat(ends).extracting(Sent::outcome).containsOnly("ok");
    assertThat(ends.stream().flatMap(end -> end.records().stream()))
        .containsExactlyElementsOf(
            Collections.nCopies(
                store.pipelines(Operation.READ) ? 2 : 0, found("read", "a", "b", "c")));
    assumeTrue(store.pipelines(Operation.UPDATE), "no pipelined updates");
    assertThat(read("written")).containsExactly(found("written", "x", "b", "z"));
  }

  @Test
  void longPipelinesOverTheSameKeysInAnyOrderAllSucceed() throws Exception {
    store.load(
        IntStream.range(0, 20).mapToObj(i -> requests.insert("hot" + i, "a", "b", "c")).toList());
    List<Callable<List<Sent>>> workers = new ArrayList<>();
    for (int seed = 0; seed < 8; seed++) {
      List<Request> hot =
          pipelined(
              new Random(seed)
                  .ints(200, 0, 20)
                  .boxed()
                  .flatMap(
                      i ->
                          Stream.of(
                              requests.update("hot" + i, i % 3, "x"), requests.read("hot" + i))));
      workers.add(() -> Sent.through(store, hot));
    }

    assertThat(together(workers).stream().flatMap(List::stream))
        .extracting(Sent::error)
        .containsOnlyNulls();
  }

  @Test
  void pipelinedRecordsExpire() throws Exception {
    assumeTrue(store.pipelines(Operation.INSERT), "no pipelined inserts");
    assumeTrue(!(adapter().expiry() instanceof Support.NotApplicable), "no ttl");
    requests = new Requests(new Layout(FIELDS, BY_KEY, true));
    reopen(namespace());
    store.remove();
    store.create();
    Request brief = requests.insert("brief", "a", "b", "c");
    brief.setTtlSeconds(1);

    List<Sent> ends =
        Sent.through(store, List.of(brief, requests.insert("lasting", "a", "b", "c")));
    Thread.sleep(2100);

    assertThat(ends).extracting(Sent::outcome).containsOnly("ok");
    assertThat(read("brief")).isEmpty();
    assertThat(read("lasting")).hasSize(1);
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void frozenOrKilledServerEndsAllInTimeAndAcknowledgesNone() throws Exception {
    assumeTrue(hosted().nodes().isPresent(), "no server");
    Nodes nodes = hosted().nodes().orElseThrow();
    try (Store hasty = hosted().open(namespace(), layout(), TIMEOUT)) {
      hasty.create();
      nodes.await("a connection", () -> answers(hasty));
      List<Request> frozen = news("frozen");
      nodes.signal("STOP");
      List<Sent> ends;
      try {
        ends = unanswered(hasty, frozen);
      } finally {
        nodes.signal("CONT");
      }
      assertThat(ends).extracting(Sent::outcome).contains("unknown");
      nodes.await("answers after the thaw", () -> answers(hasty));
      for (int i = 0; i < frozen.size(); i++) {
        if (ends.get(i).outcome().equals("failed")) {
          assertThat(read(frozen.get(i).key().toString())).as("what a failure wrote").isEmpty();
        }
      }

      nodes.kill();
      unanswered(hasty, news("killed"));
    }
  }

  private boolean answers(Store hasty) {
    List<Request> one = pipelined(Stream.of(requests.read("none"), requests.delete("none")));
    return Sent.through(hasty, one).stream().allMatch(end -> end.error() == null);
  }

  /** A time-out for each request, or for each kind of request, would take longer than allowed. */
  private static List<Sent> unanswered(Store hasty, List<Request> all) {
    long startNanos = System.nanoTime();
    List<Sent> ends = Sent.through(hasty, all);
    assertThat(Duration.ofNanos(System.nanoTime() - startNanos))
        .isLessThan(TIMEOUT.multipliedBy(3));
    assertThat(ends).extracting(Sent::outcome).isSubsetOf("failed", "unknown");
    return ends;
  }

  /** Requests of every kind, on keys that hold nothing. */
  private List<Request> news(String prefix) {
    return pipelined(IntStream.range(0, 4).boxed().flatMap(i -> eachKind(prefix + i)));
  }

  /** Each kind of request on a record that is there, which this loads, and on one that is not. */
  private List<Request> mix(String prefix) throws StoreException {
    store.load(
        eachKind(prefix + "-present")
            .map(request -> requests.insert(request.key().toString(), "a", "b", "c"))
            .toList());
    return pipelined(Stream.concat(eachKind(prefix + "-present"), eachKind(prefix + "-absent")));
  }

  private Stream<Request> eachKind(String key) {
    return Stream.of(
        requests.insert(key + "7", "\0\377", "", "'?"),
        requests.read(key + "6"),
        requests.update(key + "5", 1, ""),
        requests.delete(key + "4"),
        requests.read(key + "3", 2),
        requests.write(Operation.UPSERT, key + "2", "u", "v", "w"),
        requests.write(Operation.UPDATE, key + "1", "x", "y", "z"));
  }

  private List<Request> pipelined(Stream<Request> all) {
    return all.filter(request -> store.pipelines(request.operation())).toList();
  }

  private String alone(Request request) {
    try {
      switch (request.operation()) {
        case READ -> Answer.to(request, store);
        case INSERT -> store.insert(request);
        case UPSERT -> store.upsert(request);
        case DELETE -> store.delete(request);
        default -> {
          return store.update(request) ? "ok" : "missed";
        }
      }
      return "ok";
    } catch (StoreException e) {
      return e.mayHaveTakenEffect() ? "unknown" : "failed";
    }
  }

  private static void assertSameFields(String what, List<Found> actual, List<Found> expected) {
    assertThat(actual.stream().map(Found::fields))
        .as(what)
        .containsExactlyElementsOf(expected.stream().map(Found::fields).toList());
  }
}
