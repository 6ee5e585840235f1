package dev.storebench.servers;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One package's folder in the cache, with a folder in it for each install.
 *
 * <p>A conda environment cannot be moved, so an install is made in place and marked when it is
 * whole. No name is used twice, so an installer that outlived its run cannot spoil a later install.
 */
record Shelf(Path folder) {
  private static final String MARK = "storebench-installed";
  private static final long POLL_MILLIS = 200;

  /** A lock on a file keeps out other processes, but not other threads. */
  private static final ReentrantLock THREADS = new ReentrantLock();

  /** Work that needs the shelf to itself. */
  interface Work<T> {
    T run() throws IOException, UnavailableException, InterruptedException;
  }

  List<Path> whole() {
    return Machine.list(folder, "*-*").stream().filter(Shelf::isWhole).toList();
  }

  /** Those that were installed by asking for this release. */
  List<Path> whole(@Nullable String release) {
    return whole().stream()
        .filter(root -> root.getFileName().toString().startsWith(prefix(release)))
        .toList();
  }

  Path log() {
    return folder.resolve("install.log");
  }

  /** The system gives up the lock when its process dies, so none is ever stale. */
  <T> T locked(Runnable waiting, Work<T> work)
      throws IOException, UnavailableException, InterruptedException {
    Files.createDirectories(folder);
    THREADS.lockInterruptibly();
    try (FileChannel file = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      if (file.tryLock() == null) {
        waiting.run();
        do {
          Thread.sleep(POLL_MILLIS);
        } while (file.tryLock() == null);
      }
      return work.run();
    } finally {
      THREADS.unlock();
    }
  }

  /** Where a new install goes. The folder is not made. */
  Path newRoot(@Nullable String release) {
    return folder.resolve(
        prefix(release) + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX));
  }

  void markWhole(Path root) throws IOException {
    Files.createFile(root.resolve(MARK));
  }

  /** Removes what unfinished installs left. What stays is never used, and is tried again later. */
  void sweep() {
    for (Path root : Machine.list(folder, "*-*")) {
      if (!isWhole(root)) {
        remove(root);
      }
    }
  }

  private static void remove(Path file) {
    if (!Files.isSymbolicLink(file)) {
      Machine.list(file, "*").forEach(Shelf::remove);
    }
    file.toFile().delete();
  }

  private static boolean isWhole(Path root) {
    return Files.exists(root.resolve(MARK));
  }

  private static String prefix(@Nullable String release) {
    return (release == null ? "newest" : release) + "-";
  }
}
