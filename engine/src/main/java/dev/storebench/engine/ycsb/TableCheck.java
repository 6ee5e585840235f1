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
  private final Exchange exchange;

  public TableCheck(YcsbJob job, Store store, DataSet data) throws StoreException {
    this.job = job;
    exchange = new Exchange(store.strongest(), job.layout().fields().size(), false);
    this.data = data;
    request = new Request(job.layout());
    request.setStrongest(true);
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
    Ending ending = exchange.perform(request, 0);
    if (!ending.ok() && !ending.missing()) {
      throw StoreException.unknown(ending.errorClass(), ending.message(), null);
    }
    return ending;
  }
}
