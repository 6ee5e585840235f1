package dev.storebench.engine.usage;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.Usage.Figure;
import dev.storebench.config.Secrets;
import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Meter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Asks a store for its own account: once after the load, and then every five seconds of the
 * measured phase. A store that throws or hangs loses those readings and nothing else.
 */
public final class Inquiry {
  private static final Duration STEP = Duration.ofSeconds(5);
  private static final int MOST_ACCOUNTS = 2160;
  private static final Duration FIRST_LIMIT = Duration.ofSeconds(3);
  private static final Duration LAST_LIMIT = Duration.ofSeconds(1);

  private final Store store;
  private final Secrets secrets;
  private final Beat beat;
  private final boolean faults;
  private final CompletableFuture<List<Account.Server>> first = new CompletableFuture<>();
  private List<Account.Server> loaded = List.of();
  private long loadedNanos;

  public Inquiry(Store store, Secrets secrets, @Nullable Long baselineNanos, Duration duration) {
    this.store = store;
    this.secrets = secrets;
    beat = new Beat(STEP, MOST_ACCOUNTS, baselineNanos, duration);
    faults = baselineNanos != null;
  }

  /** Before the first request. It also opens the connections that later readings use. */
  public void askAfterLoad() {
    Thread thread = new Thread(() -> first.complete(ask()), "inquiry");
    thread.setDaemon(true);
    thread.start();
    loaded =
        first.copy().completeOnTimeout(List.of(), FIRST_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
    loadedNanos = System.nanoTime();
  }

  /** Hands over the account that followed the load, and then the others as they come. */
  public void start(long originNanos, Consumer<Account> accounts) {
    if (!loaded.isEmpty()) {
      accounts.accept(new Account(loadedNanos - originNanos, loaded));
    }
    // The store is asked by one thread at a time.
    beat.start(
        "inquiry",
        originNanos,
        first::join,
        edge -> {
          List<Account.Server> servers = ask();
          if (!servers.isEmpty()) {
            accounts.accept(new Account(System.nanoTime() - originNanos, servers));
          }
        });
  }

  /** Waits a moment for the last account, unless that would put off a stop or a fault's heal. */
  public void finish(boolean stopped) {
    beat.stopAfter(faults || stopped ? Duration.ZERO : LAST_LIMIT);
  }

  private List<Account.Server> ask() {
    try {
      return store.usage().stream().map(this::server).toList();
    } catch (StoreException | RuntimeException e) {
      // Standard error is the trial's log.
      System.err.println(secrets.mask("The store did not say what it uses: " + e));
      return List.of();
    }
  }

  private Account.Server server(Usage usage) {
    Map<Figure, Long> figures = usage.figures();
    return new Account.Server(
        new Meter(
            secrets.mask(usage.node()),
            figures.get(Figure.CPU_MILLIS),
            figures.get(Figure.REQUEST_THREAD_MILLIS),
            figures.get(Figure.MEMORY_BYTES),
            figures.get(Figure.DISK_READ_BYTES),
            figures.get(Figure.DISK_WRITTEN_BYTES),
            figures.get(Figure.NETWORK_IN_BYTES),
            figures.get(Figure.NETWORK_OUT_BYTES)),
        figures.get(Figure.DISK_BYTES),
        figures.get(Figure.DATA_BYTES),
        figures.get(Figure.MEMORY_LIMIT_BYTES),
        usage.wholeServer(),
        secrets.mask(usage.note()));
  }
}
