package dev.storebench.results.raw;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/**
 * What YCSB's output lines need beside a trial's intervals.
 *
 * @param notFound by operation, the failures in which the record was absent
 * @param unexpected by operation, those in which it lacked a field or had a wrong value
 * @param halves the read and the update within the read-modify-writes that succeeded
 * @param retries how often a load sent an insert again
 * @param collectors by name, what the garbage collectors did in the measured phase
 * @param slipped whether due times were put off, so that latencies from them are too low
 */
public record YcsbCounts(
    Map<String, Long> notFound,
    Map<String, Long> unexpected,
    Map<String, Half> halves,
    Verified verified,
    long retries,
    Map<String, Collector> collectors,
    boolean slipped)
    implements Serializable {

  /** Two histograms of nanoseconds, compressed and in Base64 as in HdrHistogram's logs. */
  public record Half(String serviceTime, String latency) implements Serializable {
    public static Half of(Histogram serviceTime, Histogram latency) {
      return new Half(encode(serviceTime), encode(latency));
    }

    /** Adds its times to those of other requests. */
    public void addTo(Histogram serviceTimes, Histogram latencies) {
      serviceTimes.add(decode(serviceTime));
      latencies.add(decode(latency));
    }

    private static String encode(Histogram histogram) {
      ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
      int length = histogram.encodeIntoCompressedByteBuffer(buffer);
      return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    private static Histogram decode(String text) {
      try {
        return Histogram.decodeFromCompressedByteBuffer(
            ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0);
      } catch (DataFormatException e) {
        throw new IllegalArgumentException("a histogram in the trial's events is damaged", e);
      }
    }
  }

  /** The records that were read under {@code dataintegrity}. */
  public record Verified(long right, long wrong, long absent) implements Serializable {}

  /** One garbage collector's work. */
  public record Collector(long count, long millis) implements Serializable {
    public Collector minus(Collector earlier) {
      return new Collector(count - earlier.count, millis - earlier.millis);
    }
  }
}
