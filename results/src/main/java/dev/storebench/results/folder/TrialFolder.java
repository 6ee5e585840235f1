package dev.storebench.results.folder;

import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Interval;
import dev.storebench.results.raw.Sample;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One trial's raw record. Reading streams, stops at the last whole line, and throws {@link
 * dev.storebench.config.InputException} on any other damage.
 */
public final class TrialFolder {
  static final String HEADER = "trial.json";
  private static final String EVENTS = "events.jsonl";
  private static final String SAMPLES = "resources.jsonl";
  private static final String ACCOUNTS = "accounts.jsonl";

  private final Path path;
  private final TrialHeader header;

  private TrialFolder(Path path, TrialHeader header) {
    this.path = path;
    this.header = header;
  }

  static TrialFolder create(Path path, TrialHeader header) throws IOException {
    TrialFolder folder = new TrialFolder(Files.createDirectory(path), header);
    Files.createDirectory(folder.logs());
    Json.replace(path.resolve(HEADER), header);
    return folder;
  }

  /** False for a folder whose process was killed before it could say what the trial is. */
  static boolean began(Path path) {
    return Files.exists(path.resolve(HEADER)) || Files.exists(path.resolve(EVENTS));
  }

  static TrialFolder open(Path path) {
    return new TrialFolder(path, Json.read(path.resolve(HEADER), TrialHeader.class));
  }

  /** The folder itself, for an {@link IntervalWriter}. */
  public Path path() {
    return path;
  }

  /** An existing folder for the servers' logs. */
  public Path logs() {
    return path.resolve("logs");
  }

  public TrialHeader header() {
    return header;
  }

  /** Adds an event, and hands it to the operating system at once. Thread-safe. */
  public synchronized void append(TrialEvent event) {
    appendLine(EVENTS, event);
  }

  /** Adds a sample. One thread at a time may. */
  public void append(Sample sample) {
    appendLine(SAMPLES, sample);
  }

  /** Adds an account. One thread at a time may. */
  public void append(Account account) {
    appendLine(ACCOUNTS, account);
  }

  /** Hands over the samples in order of time. A trial may have none. */
  public void forEachSample(Consumer<Sample> action) {
    forEachInOrder(SAMPLES, Sample.class, UsageLine::sample, Sample::atNanos, action);
  }

  /** Hands over the store's accounts in order of time. A trial may have none. */
  public void forEachAccount(Consumer<Account> action) {
    forEachInOrder(ACCOUNTS, Account.class, UsageLine::account, Account::atNanos, action);
  }

  /** The events, in the order in which they were added. */
  public List<TrialEvent> events() {
    List<TrialEvent> events = new ArrayList<>();
    try (WholeLines lines = new WholeLines(path.resolve(EVENTS))) {
      for (TrialEvent next = lines.next(TrialEvent.class);
          next != null;
          next = lines.next(TrialEvent.class)) {
        Bounds.problem(next)
            .ifPresent(
                problem -> {
                  throw lines.damaged(problem);
                });
        if (next instanceof TrialEvent.OfFault event && event.fault() >= header.faults().size()) {
          throw lines.damaged("this fault is not among those in " + HEADER);
        }
        if (next instanceof TrialEvent.FaultStruck struck && struck.atNanos() <= -Slice.NANOS) {
          throw lines.damaged("this fault struck before the measured phase");
        }
        events.add(next);
      }
    }
    return events;
  }

  IntervalReader intervals() {
    return new IntervalReader(path, header.durationNanos());
  }

  /** Hands over each whole interval, in order. */
  public void forEachInterval(Consumer<Interval> action) {
    try (IntervalReader reader = intervals()) {
      for (Interval next = reader.next(); next != null; next = reader.next()) {
        action.accept(next);
      }
    }
  }

  /**
   * Hands over the slices alone, in order, without the cost of the histograms. They may go on past
   * those that {@link #forEachInterval} gave.
   */
  public void forEachSlice(Consumer<Slice> action) {
    forEachSlice(interval -> true, action);
  }

  /** Hands over the slices of some intervals only, which are counted from 0. */
  public void forEachSlice(IntPredicate intervals, Consumer<Slice> action) {
    try (SliceReader reader = new SliceReader(path)) {
      reader.forEach(intervals, action);
    }
  }

  private void appendLine(String name, Object content) {
    Path file = path.resolve(name);
    try (RandomAccessFile lines = new RandomAccessFile(file.toFile(), "rw")) {
      String line = Json.MAPPER.writeValueAsString(content) + "\n";
      long whole = lines.length();
      lines.seek(whole);
      try {
        lines.write(line.getBytes(StandardCharsets.UTF_8));
      } catch (IOException e) {
        // Once a full disk has room again, the next line would run on from the cut one.
        lines.setLength(whole);
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private <T> void forEachInOrder(
      String file,
      Class<T> type,
      Function<String, @Nullable T> shortCut,
      ToLongFunction<T> nanos,
      Consumer<T> action) {
    try (WholeLines lines = new WholeLines(path.resolve(file))) {
      long lastNanos = Long.MIN_VALUE;
      for (T next = lines.next(type, shortCut); next != null; next = lines.next(type, shortCut)) {
        if (nanos.applyAsLong(next) <= lastNanos) {
          throw lines.damaged("this line is no later than the one before it");
        }
        lastNanos = nanos.applyAsLong(next);
        action.accept(next);
      }
    }
  }
}
