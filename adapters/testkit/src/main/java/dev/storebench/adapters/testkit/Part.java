package dev.storebench.adapters.testkit;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.testkit.Answer.Found;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** One subject of the contract. Each of its tests gets an open store in a new namespace. */
abstract class Part {
  /** Two of the names are words of SQL, and one is a likely name for a key column. */
  static final List<String> FIELDS = List.of("field0", "order", "key");

  Requests requests;
  Store store;

  private Hosted hosted;
  private String namespace;
  private boolean opened;

  abstract Hosted hosted() throws Exception;

  /** Skips the test where the adapter lacks the subject. */
  abstract Layout layout();

  @BeforeEach
  void openStore() throws Exception {
    hosted = hosted();
    requests = new Requests(layout());
    namespace = hosted.newNamespace();
    store = hosted.open(namespace, requests.layout());
    opened = true;
    store.create();
  }

  @AfterEach
  void closeStore() {
    if (opened) {
      store.close();
    }
  }

  Adapter adapter() {
    return hosted.adapter();
  }

  /** A layout with all that the adapter serves of these families, which must be something. */
  Layout served(Operation.Family... families) {
    Set<Operation> operations = EnumSet.allOf(Operation.class);
    operations.removeIf(each -> !List.of(families).contains(each.family()));
    operations.removeIf(each -> adapter().support(each) instanceof Support.NotApplicable);
    assumeFalse(operations.isEmpty(), "no " + List.of(families));
    return new Layout(FIELDS, operations);
  }

  String namespace() {
    return namespace;
  }

  /** Opens the store again, with the layout of {@link #requests}. */
  void reopen(String name) throws StoreException {
    store.close();
    store = hosted.open(name, requests.layout());
  }

  /** Removes the namespace as {@code clean} does, knowing nothing of it, and creates it again. */
  void removeUnderAnotherLayout() throws StoreException {
    Requests own = requests;
    requests = new Requests(new Layout(List.of("other"), Set.of()));
    reopen(namespace);
    store.remove();
    requests = own;
    reopen(namespace);
    store.create();
  }

  List<Found> read(String key) throws StoreException {
    return Answer.to(requests.read(key), store);
  }

  List<String> scan(String key, int limit) throws StoreException {
    return Answer.to(requests.scan(key, limit), store).stream().map(Found::key).toList();
  }

  static Found found(String key, String... values) {
    Map<Integer, String> fields = new TreeMap<>();
    for (String value : values) {
      fields.put(fields.size(), value);
    }
    return new Found(key, fields);
  }

  /** Runs each job on a thread of its own, and returns their results. */
  static <T> List<T> together(List<Callable<T>> jobs) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(jobs.size());
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> job : threads.invokeAll(jobs)) {
        results.add(job.get());
      }
      return results;
    } finally {
      threads.shutdown();
    }
  }
}
