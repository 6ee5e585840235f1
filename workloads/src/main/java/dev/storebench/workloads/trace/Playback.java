package dev.storebench.workloads.trace;

import dev.storebench.workloads.distributions.SplitMix;
import java.util.stream.Stream;

/** A trace's rows, with those that share a time spread over its tick. For one thread. */
public final class Playback implements AutoCloseable {
  /** Fewer rows than this at one time are counted by reading ahead. */
  static final int CROWD = 4096;

  private final Trace trace;
  private final Survey survey;
  private final TraceRows rows;
  private final boolean even;
  private final long seed;
  private final Row[] ahead = Stream.generate(Row::new).limit(CROWD).toArray(Row[]::new);
  private long read;
  private long given;
  private long timeNanos;
  private long sharing;
  private long left;

  /** How far into its tick the last row stood, from 0 to 1. */
  private double share;

  /** The rows of a tick stand at even gaps, or else as Poisson arrivals would. */
  public Playback(Trace trace, boolean even, long seed) {
    this.trace = trace;
    this.even = even;
    this.seed = seed;
    survey = trace.survey();
    rows = trace.rows();
  }

  public boolean hasNext() {
    return given < survey.rows();
  }

  /** The next row, in exchange for one that is no longer needed. */
  public Row next(Row spare) {
    if (left == 0) {
      beginTick();
    }
    Row row = peek(0);
    if (row.timeNanos != timeNanos) {
      throw trace.changed();
    }
    ahead[(int) (given++ % CROWD)] = spare;
    if (even || sharing == 1) {
      share = (double) (sharing - left) / sharing;
    } else {
      // The earliest of the rows that are left, each anywhere in the rest of the tick.
      double uniform = 1 - SplitMix.fraction(SplitMix.draw(seed, given));
      share += (1 - share) * (1 - Math.pow(uniform, 1.0 / left));
    }
    left--;
    long tickNanos = survey.timing().tickNanos();
    row.timeNanos += Math.min(tickNanos - 1, Math.round(share * tickNanos));
    return row;
  }

  @Override
  public void close() {
    rows.close();
  }

  private void beginTick() {
    timeNanos = peek(0).timeNanos;
    sharing = 1;
    while (sharing < CROWD
        && given + sharing < survey.rows()
        && peek(sharing).timeNanos == timeNanos) {
      sharing++;
    }
    if (sharing == CROWD) {
      sharing = survey.timing().crowds().getOrDefault(timeNanos, sharing);
    }
    left = sharing;
    share = 0;
  }

  private Row peek(long distance) {
    while (read <= given + distance) {
      if (!rows.next(ahead[(int) (read++ % CROWD)])) {
        throw trace.changed();
      }
    }
    return ahead[(int) ((given + distance) % CROWD)];
  }
}
