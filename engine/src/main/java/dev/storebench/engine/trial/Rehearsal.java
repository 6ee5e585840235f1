package dev.storebench.engine.trial;

import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.tally.Tally;
import dev.storebench.faults.host.Folders;
import dev.storebench.results.folder.IntervalWriter;
import dev.storebench.workloads.NamedOperation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Records made-up requests and throws the record away. The warm-up's requests are not recorded, so
 * that code would otherwise be loaded and compiled in the first seconds of the measured phase. That
 * takes over half a second of a core, and the store would be blamed for the delays.
 */
final class Rehearsal {
  private static final Duration LENGTH = Duration.ofSeconds(8);
  private static final long STEP_NANOS = 500_000;

  private Rehearsal() {}

  /** Breaks off once there is no time left, as after a short warm-up on a busy machine. */
  static void run(List<NamedOperation> operations, Duration timeout, BooleanSupplier timeLeft) {
    try {
      Path folder = Files.createTempDirectory("rehearsal");
      try (IntervalWriter file = new IntervalWriter(folder, 0, LENGTH, 0)) {
        play(
            new Tally(operations, LENGTH, timeout, 0, Runnable::run, file::write),
            operations.size(),
            timeout.toNanos(),
            timeLeft);
      } finally {
        Folders.remove(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It starts before time 0, as the real load does, so that the compiler sees both branches. */
  private static void play(
      Tally tally, int operations, long timeoutNanos, BooleanSupplier timeLeft) {
    SplittableRandom random = new SplittableRandom(1);
    for (long dueNanos = -100 * STEP_NANOS; dueNanos < LENGTH.toNanos(); dueNanos += STEP_NANOS) {
      if (!timeLeft.getAsBoolean()) {
        return;
      }
      int operation = random.nextInt(operations);
      long endNanos = dueNanos + (timeoutNanos >> random.nextInt(1, 14));
      Ending ending = random.nextInt(1000) == 0 ? Ending.TIMED_OUT : Ending.OK;
      tally.add(operation, dueNanos, dueNanos, endNanos, 0, ending);
      tally.flushBefore(dueNanos);
    }
    tally.flushBefore(LENGTH.toNanos());
  }
}
