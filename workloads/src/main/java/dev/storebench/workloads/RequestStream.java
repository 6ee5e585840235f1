package dev.storebench.workloads;

import dev.storebench.workloads.distributions.SplitMix;
import java.util.Optional;

/**
 * The requests of one trial, numbered from 0 and shared by all its workers.
 *
 * <p>A request follows from the seed, the trial, its number and its due time, whichever worker
 * makes it. The exceptions are keys that depend on the run: those of inserts, which are handed out
 * as workers ask, and those chosen among the inserts that the store has acknowledged.
 */
public final class RequestStream {
  private final DataSet data;
  private final long trialSeed;
  private final RecordChooser records;
  private final SeriesRequests series;

  /** The stream of a trial, counted from 1. */
  public RequestStream(DataSet data, long seed, int trial) {
    this(data, seed, trial, 0);
  }

  /**
   * The stream of a trial on data that earlier ones have added to.
   *
   * @param firstNew how many numbers its inserts and appends pass over; below 2^62
   */
  public RequestStream(DataSet data, long seed, int trial, long firstNew) {
    this(data, seed, trial, firstNew, new YcsbJob.Part(0, data.records(), 0));
  }

  /** The stream of a client that chooses among a part of the loaded records. */
  public RequestStream(DataSet data, long seed, YcsbJob.Part part) {
    this(data, seed, 1, 0, part);
  }

  private RequestStream(DataSet data, long seed, int trial, long firstNew, YcsbJob.Part part) {
    series = new SeriesRequests(data, firstNew);
    this.data = data;
    trialSeed = SplitMix.draw(SplitMix.draw(seed, 1), trial);
    records =
        new RecordChooser(
            data, trial == 1 ? 0 : SplitMix.below(trialSeed, data.records()), firstNew, part);
  }

  /** A block for one of so many workers, if the requests can be made before their turn. */
  public Optional<RequestBlock> block(int workers) {
    return RequestBlock.suits(data.workload(), workers)
        ? Optional.of(new RequestBlock(data, cursor()))
        : Optional.empty();
  }

  /** A cursor for one worker. */
  public Cursor cursor() {
    return new Cursor(data, trialSeed, records, series);
  }
}
