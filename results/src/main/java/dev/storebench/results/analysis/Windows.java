package dev.storebench.results.analysis;

import java.util.stream.IntStream;

/** How one lane's time is cut into windows, and how the bad requests in them are weighed. */
sealed interface Windows {
  /** Where the window that starts here ends: never beyond the range, which the last one ends. */
  int end(int start, Stretch range);

  /** The length of a window at this time, in slices. */
  int width(int slice);

  /** The share of good requests in a range in which some were due. */
  double goodShare(int from, int to);

  /** What a stretch cost, in slices of traffic. */
  double cost(Stretch stretch);

  /** A second, or as many slices as hold 40 requests at the mean rate. */
  final class Steady implements Windows {
    private final Offered offered;
    private final long[] badBefore;
    private final long due;
    private final int width;

    Steady(Offered offered, long[] badBefore) {
      this.offered = offered;
      this.badBefore = badBefore;
      int slices = offered.slices();
      due = Math.max(1, offered.due(0, slices));
      double wanted = Math.ceil((double) Offered.WINDOW_REQUESTS * slices / due);
      width = (int) Math.max(Offered.SLICES_A_SECOND, Math.min(wanted, slices));
    }

    @Override
    public int end(int start, Stretch range) {
      return Math.min(start + width, range.to());
    }

    @Override
    public int width(int slice) {
      return width;
    }

    @Override
    public double goodShare(int from, int to) {
      long requests = offered.due(from, to);
      return (double) (requests - (badBefore[to] - badBefore[from])) / requests;
    }

    @Override
    public double cost(Stretch stretch) {
      return (double) (badBefore[stretch.to()] - badBefore[stretch.from()])
          * offered.slices()
          / due;
    }
  }

  /**
   * Each window is as wide as the rate at its own time needs. Time is weighed beside requests, or a
   * busy time would drown the trouble of a quiet one, and make much of its own hiccups.
   */
  final class Varying implements Windows {
    /** A lone request may stand for a long time, and still be chance. */
    private static final int FEWEST_BAD = 3;

    private final Offered offered;
    private final long[] badBefore;
    private final Steady byRequests;
    private final double[] badSharesBefore;
    private final int[] busyBefore;

    Varying(Offered offered, long[] badBefore) {
      this.offered = offered;
      this.badBefore = badBefore;
      byRequests = new Steady(offered, badBefore);
      badSharesBefore = new double[badBefore.length];
      busyBefore = new int[badBefore.length];
      for (int slice = 0; slice < offered.slices(); slice++) {
        badSharesBefore[slice + 1] = badSharesBefore[slice] + badShare(slice);
        busyBefore[slice + 1] = busyBefore[slice] + (offered.due(slice, slice + 1) > 0 ? 1 : 0);
      }
    }

    @Override
    public int end(int start, Stretch range) {
      return offered.windowEnd(start, range.to());
    }

    @Override
    public int width(int slice) {
      return Math.max(Offered.SLICES_A_SECOND, offered.windowEnd(slice, offered.slices()) - slice);
    }

    @Override
    public double goodShare(int from, int to) {
      int busy = busyBefore[to] - busyBefore[from];
      double bySlices = (busy - (badSharesBefore[to] - badSharesBefore[from])) / busy;
      // The running sum rounds, which must not fail a window with nothing bad at a share of 100%.
      return badBefore[to] == badBefore[from]
          ? 1
          : Math.min(bySlices, byRequests.goodShare(from, to));
    }

    @Override
    public double cost(Stretch stretch) {
      return badBefore[stretch.to()] - badBefore[stretch.from()] < FEWEST_BAD
          ? 0
          : IntStream.range(stretch.from(), stretch.to())
              .filter(slice -> badBefore[slice + 1] > badBefore[slice])
              .mapToDouble(slice -> badShare(slice) * standsFor(slice))
              .sum();
    }

    private double badShare(int slice) {
      return (double) (badBefore[slice + 1] - badBefore[slice])
          / Math.max(1, offered.due(slice, slice + 1));
    }

    /** In sparse traffic a slice stands for the gap beside it, up to a second. */
    private int standsFor(int slice) {
      int before = slice == 0 ? 0 : offered.emptyAround(slice - 1).length();
      int after = slice + 1 == offered.slices() ? 0 : offered.emptyAround(slice + 1).length();
      return Math.min(1 + Math.min(before, after), Offered.SLICES_A_SECOND);
    }
  }
}
