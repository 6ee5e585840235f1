package dev.storebench.engine.ycsb;

import dev.storebench.adapters.api.Store;
import dev.storebench.engine.load.Clock;
import dev.storebench.engine.load.CountedSchedule;
import dev.storebench.engine.load.Demand;
import dev.storebench.engine.load.Pace;
import dev.storebench.engine.load.Schedule;
import dev.storebench.engine.tally.Ending;
import dev.storebench.engine.usage.Sampler;
import dev.storebench.results.raw.Slice;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.workloads.Cursor;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.NamedOperation;
import dev.storebench.workloads.RequestStream;
import dev.storebench.workloads.YcsbJob;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The requests of a YCSB load or run. */
public final class YcsbDemand implements Demand {
  /** The trial around it. */
  public interface Listener {
    void happened(TrialEvent event);

    void status(String line);

    /** Ends the measured phase now. */
    void stop();

    boolean stopped();
  }

  private final YcsbJob job;
  private final Store store;
  private final DataSet data;
  private final RequestStream stream;
  private final Listener listener;
  private final YcsbMeter meter;
  private final AtomicReference<String> firstRefusal = new AtomicReference<>();
  private final @Nullable StatusLines status;
  private @Nullable CountedSchedule schedule;
  private @Nullable Clock clock;

  public YcsbDemand(YcsbJob job, Store store, DataSet data, long seed, Listener listener) {
    this.job = job;
    this.store = store;
    this.data = data;
    this.listener = listener;
    stream = new RequestStream(data, seed, job.part());
    meter = new YcsbMeter();
    Duration every = job.client().statusEvery();
    status = every == null ? null : new StatusLines(job, every, listener::status);
  }

  @Override
  public List<NamedOperation> operations() {
    return job.operations();
  }

  /** Each of YCSB's threads has one request in flight. */
  @Override
  public boolean overlaps() {
    return false;
  }

  @Override
  public long size() {
    return job.count() == 0 ? ENDLESS : job.count();
  }

  @Override
  public Schedule schedule(Pace pace, double rate) {
    schedule = new CountedSchedule(size(), pace, rate, this::nanos, listener::stopped);
    return schedule;
  }

  @Override
  public Sender sender() {
    return new YcsbSender(this, job, store, data, stream.cursor(), meter, status);
  }

  /** Does the slow first time of what a worker and the status lines do, and sends nothing. */
  public void rehearse() {
    Cursor spare = new RequestStream(data, 0, job.part()).cursor();
    new YcsbSender(this, job, store, data, spare, meter, null).prepare(0, 0);
    meter.begin();
    if (status != null) {
      status.tell();
    }
  }

  @Override
  public void begin(Clock begun) {
    clock = begun;
    begun.start(
        Sampler.PACING_THREAD + "collections",
        () -> {
          begun.sleepUntil(0);
          meter.begin();
        });
    if (status != null) {
      status.begin(this::nanos);
    }
    long lateMillis = nanos() / 1_000_000;
    if (lateMillis > 0) {
      String message =
          "storebench itself began %s ms late, which the run time and the first latencies from the due time include. Give it cores of its own, or run longer."
              .formatted(lateMillis);
      listener.happened(new TrialEvent.Warned("generator-late", message));
    }
  }

  @Override
  public void end() {
    if (status != null) {
      status.end();
    }
    boolean slipped = schedule != null && schedule.slipped();
    listener.happened(meter.event(slipped));
    if (slipped) {
      behind(
          "Requests waited over half the time-out to be sent. None was dropped, but latencies from"
              + " the due time leave out the rest of that wait, and so are too low.");
    }
    if (schedule != null && !listener.stopped()) {
      long unsent = schedule.unclaimed();
      if (unsent > schedule.requestsIn(Slice.NANOS)) {
        behind(
            String.format(
                Locale.ROOT,
                "When the time was up, %,d operations still waited to be sent.",
                unsent));
      }
    }
  }

  /** How many of a load's records the store acknowledged. */
  public long inserted() {
    return meter.inserted();
  }

  /** What the store said to the first of a load's records that it did not acknowledge. */
  public Optional<String> firstRefusal() {
    return Optional.ofNullable(firstRefusal.get());
  }

  void refused(String key, Ending ending) {
    firstRefusal.compareAndSet(null, key + ": " + ending.message());
    if (!job.retries().keepsGoing()) {
      listener.stop();
    }
  }

  boolean stopped() {
    return listener.stopped();
  }

  boolean paced() {
    return schedule != null;
  }

  /** Whether the phase has lasted as long as it may. */
  public boolean timeIsUp(Pace pace) {
    return nanos() >= pace.duration().toNanos();
  }

  long nanos() {
    return Objects.requireNonNull(clock).nanos();
  }

  private void behind(String effect) {
    listener.happened(
        new TrialEvent.Warned(
            "behind-target", "The target was not met. " + effect + " Lower it, or add threads."));
  }
}
