package dev.storebench.results.analysis;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Works on a few items at once. Results, and the failure that is thrown, are those of a loop. */
public final class SideBySide {
  /** Bounds the memory: the analysis of a day's faults needs 28 MB beyond its result. */
  private static final int MOST_THREADS = 4;

  private SideBySide() {}

  /** Returns or throws only when all have ended. */
  public static void run(Runnable... tasks) {
    map(
        List.of(tasks),
        task -> {
          task.run();
          return task;
        });
  }

  static <T, R> List<R> map(List<T> items, Function<T, R> work) {
    // With one thread to spare, an odd last item does not run alone.
    ExecutorService threads =
        Executors.newFixedThreadPool(
            Math.min(Runtime.getRuntime().availableProcessors() + 1, MOST_THREADS));
    try {
      List<CompletableFuture<R>> results =
          items.stream()
              .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
              .toList();
      // No work may go on behind a failure. The first in order is thrown below.
      results.forEach(result -> result.exceptionally(failure -> null).join());
      return results.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    } finally {
      threads.shutdownNow();
    }
  }
}
