package dev.storebench.workloads.trace;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import dev.storebench.workloads.ValueWriter;
import dev.storebench.workloads.distributions.SplitMix;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records that a trace expects to find, in batches. Any thread may take the next. */
public final class Preload implements AutoCloseable {
  private static final int BATCH_RECORDS = 1000;
  private static final long BATCH_BYTES = 1 << 20;

  /** A batch ends after this many rows, so that a long stretch without new keys shows progress. */
  private static final long BATCH_ROWS = 1 << 20;

  private final Trace trace;
  private final Survey survey;
  private final Layout layout;
  private final long sampleGap;
  private final Map<Long, String> sample = new LinkedHashMap<>();
  private final Row row = new Row();
  private @Nullable Pass pass;
  private int passes;
  private long records;

  /** It notes an even sample of up to this many keys. */
  public Preload(Trace trace, int sampleSize) {
    this.trace = trace;
    survey = trace.survey();
    layout = trace.layout();
    sampleGap = Math.max(1, (survey.stock().loaded() + sampleSize - 1) / sampleSize);
  }

  /** After this many batches, all further ones are empty. */
  public long batches() {
    Survey.Stock stock = survey.stock();
    return stock.loaded() / BATCH_RECORDS
        + stock.loadedBytes() / BATCH_BYTES
        + stock.passEnds().size() * (survey.rows() + 1) / BATCH_ROWS
        + 1;
  }

  /** The next inserts. There may be none, and more later. */
  public synchronized List<Request> next(long seed) {
    List<Request> batch = new ArrayList<>();
    List<Integer> ends = survey.stock().passEnds();
    long bytes = 0;
    for (long step = 0; step < BATCH_ROWS && batch.size() < BATCH_RECORDS; step++) {
      if (bytes >= BATCH_BYTES || (pass == null && passes == ends.size())) {
        break;
      }
      if (pass == null) {
        pass = new Pass(passes == 0 ? 0 : ends.get(passes - 1), ends.get(passes));
        passes++;
      }
      if (!pass.rows.next(row)) {
        if (pass.checksum != survey.checksum()) {
          throw trace.changed();
        }
        close();
      } else if (pass.takeIn()) {
        Request insert = new Request(layout);
        insert.setOperation(Operation.INSERT);
        insert.key().set(row.key.array(), 0, row.key.length());
        ValueWriter.random(SplitMix.draw(seed, ++records), survey.bytesOf(row), insert.value(0));
        bytes += survey.bytesOf(row);
        batch.add(insert);
      }
    }
    return batch;
  }

  /** After the last batch: the sampled keys that no row deletes or lets expire. */
  public synchronized List<String> lasting() {
    return List.copyOf(sample.values());
  }

  @Override
  public synchronized void close() {
    if (pass != null) {
      pass.rows.close();
      pass = null;
    }
  }

  private final class Pass {
    final TraceRows rows = trace.rows();
    final Origins origins;
    long checksum;

    Pass(int from, int to) {
      origins = new Origins(new KeyTable(from, to, Long.MAX_VALUE), survey.zeroIsMiss());
    }

    /** Returns whether the row's record must be loaded. */
    boolean takeIn() {
      long hash = row.keyHash();
      checksum = Survey.checksum(checksum, row, hash);
      boolean loaded = origins.of(row, hash) == Origins.Sign.LOADED;
      if (loaded && records % sampleGap == 0) {
        sample.put(hash, row.key.toString());
      } else if (row.operation == Operation.DELETE || row.ttlSeconds > 0) {
        sample.remove(hash);
      }
      return loaded;
    }
  }
}
