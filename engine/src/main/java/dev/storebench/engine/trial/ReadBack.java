package dev.storebench.engine.trial;

import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.data.Lookup;
import dev.storebench.engine.data.Sweep;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.workloads.DataSet;
import java.time.Duration;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * After the faults are healed, looks for the probe's writes and for a sample of the loaded records
 * with the store's strongest read. Only an answer counts: a read that fails is tried again, and if
 * the read-back cannot finish, the loss is unknown rather than 0.
 */
final class ReadBack {
  private static final int SAMPLE = 10_000;

  private final Store store;
  private final TrialSpec spec;
  private final DataSet data;
  private final Sweep sweep;
  private final Consumer<News> news;
  private final Duration patience;

  ReadBack(Store store, TrialSpec spec, DataSet data, Sweep sweep, Consumer<News> news) {
    this.store = store;
    this.spec = spec;
    this.data = data;
    this.sweep = sweep;
    this.news = news;
    patience = Duration.ofSeconds(5).plus(spec.pace().timeout().multipliedBy(2));
  }

  void verify(Probe probe) {
    // What the store said is fixed before any read, or a write acknowledged after its key was
    // found absent would count as lost.
    List<Probe.Said> said = IntStream.range(0, probe.writes()).mapToObj(probe::said).toList();
    int[] answered =
        IntStream.range(0, said.size()).filter(w -> said.get(w) != Probe.Said.NOTHING).toArray();
    long acknowledged = said.stream().filter(Probe.Said.ACKNOWLEDGED::equals).count();
    // Where the workload removes loaded records, there is no telling which should be there.
    int sample = spec.workload().removesLoadedRecords() ? 0 : (int) Math.min(SAMPLE, data.size());
    news.accept(new News.PhaseBegan(Phase.VERIFYING, answered.length + sample));

    Set<Integer> lostWrites = ConcurrentHashMap.newKeySet();
    AtomicLong refusedButPresent = new AtomicLong();
    AtomicLong lostRecords = new AtomicLong();
    boolean finished =
        readAll(
            answered.length + sample,
            (number, lookup) -> {
              if (number >= answered.length) {
                lostRecords.addAndGet(lookup.findsLoaded(number - answered.length, sample) ? 0 : 1);
                return;
              }
              int write = answered[(int) number];
              boolean present = lookup.findsRecord(key -> probe.key(write, key));
              if (said.get(write) == Probe.Said.REFUSED) {
                refusedButPresent.addAndGet(present ? 1 : 0);
              } else if (!present) {
                lostWrites.add(write);
              }
            });

    LongSummaryStatistics lost = lostWrites.stream().mapToLong(probe::dueNanos).summaryStatistics();
    news.accept(
        new News.Happened(
            new TrialEvent.ProbeVerified(
                probe.rate(),
                acknowledged,
                finished ? lost.getCount() : null,
                lost.getCount() > 0 ? lost.getMin() : null,
                lost.getCount() > 0 ? lost.getMax() : null,
                refusedButPresent.get())));
    if (sample > 0) {
      news.accept(
          new News.Happened(
              new TrialEvent.LoadedVerified(sample, finished ? lostRecords.get() : null)));
    }
  }

  private interface Look {
    void at(long number, Lookup lookup) throws StoreException;
  }

  private boolean readAll(long reads, Look look) {
    try {
      return sweep.run(
          reads,
          patience,
          () -> {
            Lookup lookup = new Lookup(store, data);
            return number -> {
              look.at(number, lookup);
              return 1;
            };
          },
          done -> news.accept(new News.Advanced(done, "")));
    } catch (StoreException e) {
      String message = "The writes could not be read back: " + spec.secrets().mask(e.getMessage());
      news.accept(new News.Happened(new TrialEvent.Warned("not-verified", message)));
      return false;
    }
  }
}
