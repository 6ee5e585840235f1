package dev.storebench.engine.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storebench.adapters.api.Operation;
import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.tally.Tally;
import dev.storebench.results.folder.IntervalWriter;
import dev.storebench.workloads.NamedOperation;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RehearsalTest {
  private static final List<NamedOperation> OPERATIONS =
      NamedOperation.of(Set.of(Operation.READ, Operation.UPDATE));
  private static final Duration SECOND = Duration.ofSeconds(1);

  @TempDir Path folder;

  @Test
  void recordingAfterItLoadsNoFurtherClass() throws Exception {
    try (Cold cold = new Cold()) {
      Consumer<Path> recording = cold.make(Recording.class);
      cold.make(Rehearsing.class).accept(folder);
      assertThat(cold.loaded).contains("org.HdrHistogram.Histogram");
      cold.loaded.clear();

      recording.accept(folder);

      assertThat(cold.loaded).isEmpty();
      assertThat(folder.resolve("latency.hlog")).content().contains("HISTF");
    }
  }

  @Test
  void itBreaksOffWhenTheWarmUpEnds() {
    AtomicInteger steps = new AtomicInteger();

    Rehearsal.run(OPERATIONS, SECOND, () -> steps.incrementAndGet() < 10);

    assertThat(steps).hasValue(10);
  }

  /** The rehearsal, for a class loader that has seen nothing. */
  public static final class Rehearsing implements Consumer<Path> {
    @Override
    public void accept(Path unused) {
      Rehearsal.run(OPERATIONS, SECOND, () -> true);
    }
  }

  /** One second of a real phase, with an answer and a time-out. */
  public static final class Recording implements Consumer<Path> {
    @Override
    public void accept(Path into) {
      try (IntervalWriter file = new IntervalWriter(into, 0, SECOND, 0)) {
        Tally tally = new Tally(OPERATIONS, SECOND, SECOND, 0, Runnable::run, file::write);
        tally.add(0, 0, 10, 1000, 10, Ending.OK);
        tally.add(1, 0, 0, SECOND.toNanos(), 0, Ending.TIMED_OUT);
        tally.flushBefore(SECOND.toNanos());
      }
    }
  }

  /** Loads the test's class path afresh, and lists what it has had to load. */
  private static final class Cold extends URLClassLoader {
    private final List<String> loaded = new CopyOnWriteArrayList<>();

    Cold() throws IOException {
      super(new URL[0], getPlatformClassLoader());
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        addURL(Path.of(entry).toUri().toURL());
      }
    }

    @SuppressWarnings("unchecked")
    Consumer<Path> make(Class<? extends Consumer<Path>> type) throws ReflectiveOperationException {
      return (Consumer<Path>) loadClass(type.getName()).getConstructor().newInstance();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      Class<?> found = super.findClass(name);
      loaded.add(name);
      return found;
    }
  }
}
