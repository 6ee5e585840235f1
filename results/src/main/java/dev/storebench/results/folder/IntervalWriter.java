package dev.storebench.results.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.results.raw.Interval;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/**
 * Streams a trial's intervals to its folder. An interval's histograms reach the operating system
 * before its line does, so every whole line has them, wherever the process is killed. A failed
 * write throws {@link UncheckedIOException}. Not thread-safe.
 */
public final class IntervalWriter implements Closeable {
  private final Path folder;
  private final Log tagged;
  private final Log merged;
  private final OutputStream lines;
  private final Histogram allLatency = new Histogram(3);

  /**
   * Starts the files in {@link TrialFolder#path()}.
   *
   * @param startEpochMillis when the measured phase starts, by the wall clock
   */
  public IntervalWriter(Path trialFolder, long startEpochMillis) {
    folder = trialFolder;
    try {
      tagged = new Log(folder.resolve(IntervalLine.TAGGED_LOG), startEpochMillis);
      merged = new Log(folder.resolve("latency.hlog"), startEpochMillis);
      lines = Files.newOutputStream(folder.resolve(IntervalLine.FILE));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Writes and flushes the next interval. It keeps no reference to the histograms. */
  public void write(Interval interval) {
    allLatency.reset();
    for (Interval.OperationTally tally : interval.operations()) {
      IntervalLine.Operation operation = IntervalLine.Operation.of(tally);
      tagged.add(interval, operation.latencyTag(), tally.latency());
      tagged.add(interval, operation.serviceTimeTag(), tally.serviceTime());
      allLatency.add(tally.latency());
    }
    tagged.add(interval, IntervalLine.LATENESS_TAG, interval.lateness());
    merged.add(interval, null, allLatency);
    try {
      tagged.flush();
      merged.flush();
      lines.write(
          (Json.MAPPER.writeValueAsString(IntervalLine.of(interval)) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  @Override
  public void close() {
    try (tagged;
        merged) {
      lines.close();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private UncheckedIOException unwritable(IOException cause) {
    return new UncheckedIOException("cannot write to " + folder + ": " + cause.getMessage(), cause);
  }

  /** HdrHistogram's writer hides a full disk, so it writes to memory and the file is ours. */
  private static final class Log implements Closeable {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final HistogramLogWriter writer = new HistogramLogWriter(pending);
    private final OutputStream file;

    Log(Path path, long startEpochMillis) throws IOException {
      file = Files.newOutputStream(path);
      writer.outputLogFormatVersion();
      writer.outputStartTime(startEpochMillis);
      writer.outputBaseTime(startEpochMillis);
      writer.outputLegend();
      flush();
    }

    void add(Interval interval, @Nullable String tag, Histogram histogram) {
      histogram.setTag(tag);
      writer.outputIntervalHistogram(
          interval.startNanos() / 1e9, interval.endNanos() / 1e9, histogram);
    }

    void flush() throws IOException {
      pending.writeTo(file);
      pending.reset();
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
