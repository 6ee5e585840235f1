package dev.storebench.engine.ycsb;

import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.engine.load.Exchange;
import dev.storebench.engine.tally.Ending;
import dev.storebench.workloads.DataSet;
import dev.storebench.workloads.YcsbJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Looks whether the user's table holds a job's records, by an even sample of them. */
public final class TableCheck {
  /** Few, since they warm the store's caches. */
  private static final int SAMPLE = 100;

  private final YcsbJob job;
  private final DataSet data;
  private final Request request;
  private final Store store;

  public TableCheck(YcsbJob job, Store store, DataSet data) {
    this.job = job;
    this.store = store;
    this.data = data;
    request = new Request(job.layout());
  }

  /** What the table lacks, as the start of a sentence. The sample has the first and the last. */
  public Optional<String> lack() throws StoreException {
    YcsbJob.Part part = job.part();
    long sample = Math.min(SAMPLE, part.count());
    List<Long> absent = new ArrayList<>();
    for (long place = 0; place < sample; place++) {
      long number = part.first() + (part.count() - 1) * place / Math.max(1, sample - 1);
      Ending ending = read(number);
      if (ending.equals(Ending.MISSING_RECORD)) {
        absent.add(number);
      } else if (!ending.ok()) {
        List<String> fields = job.layout().fields();
        return Optional.of(
            "in the table \"%s\", %s lacks some of the fields %s to %s"
                .formatted(
                    job.client().table(),
                    request.key(),
                    fields.get(0),
                    fields.get(fields.size() - 1)));
      }
    }
    if (absent.isEmpty()) {
      return Optional.empty();
    }
    data.key(absent.get(0), request.key());
    return Optional.of(
        String.format(
            Locale.ROOT,
            "the table \"%s\" %s. Of records %,d to %,d, %,d were looked for and %,d are not there, the first being record %,d (%s)",
            job.client().table(),
            absent.size() == sample
                ? "is empty, or has other keys"
                : "has fewer records than recordcount says",
            part.first(),
            part.first() + part.count() - 1,
            sample,
            absent.size(),
            absent.get(0),
            request.key()));
  }

  public boolean holds(long recordNumber) throws StoreException {
    return !read(recordNumber).equals(Ending.MISSING_RECORD);
  }

  private Ending read(long recordNumber) throws StoreException {
    data.key(recordNumber, request.key());
    Ending usual = readFrom(store, false);
    if (!usual.ok() && !usual.missing()) {
      throw StoreException.unknown(usual.errorClass(), usual.message(), null);
    }
    // A replica may be behind. The strongest read settles it, unless it needs a node that is down.
    Ending strongest = usual.ok() ? usual : readFrom(store.strongest(), true);
    return strongest.ok() ? strongest : usual;
  }

  private Ending readFrom(Store source, boolean strongest) {
    request.setStrongest(strongest);
    return new Exchange(source, job.layout().fields().size(), false).perform(request, 0);
  }
}
