package dev.storebench.workloads.fit;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Rate;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.trace.Survey;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Holds a fitted workload against its trace. */
record Likeness(Survey survey, Census census, ZipfLaw law, int keyBytes, Misses misses) {
  private static final double MOST_MISSES = 0.05;
  private static final double MOST_SHARE_GAP = 0.05;
  private static final double MOST_KEYS_GAP = 0.1;
  private static final double MOST_GAP = 0.25;
  private static final double MOST_CHANCE_DEVIATIONS = 5;
  private static final int FEWEST_ROWS = 10_000;

  List<Closeness> all() {
    return List.of(mix(), popularity(), sizes(), rate());
  }

  private Closeness mix() {
    List<String> figures = new ArrayList<>();
    List<String> flaws = new ArrayList<>();
    figures.add(
        survey.operations().entrySet().stream()
                .map(e -> percent((double) e.getValue() / survey.rows()) + " " + e.getKey().label())
                .collect(Collectors.joining(", "))
            + ", in both");
    double missed = (double) census.misses / survey.operations().getOrDefault(Operation.READ, 1L);
    if (missed > MOST_MISSES) {
      flaws.add(
          percent(missed)
              + " of the trace's reads found nothing. The workload loads every record, so its"
              + " reads miss only after a delete or an expiry.");
    }
    double expected = misses.share();
    if (expected > missed + MOST_MISSES) {
      flaws.add(
          text(
              "About %s of the workload's reads will find nothing in a run of %,.0f s, and the trace"
                  + " shows that of %s. Its records expire or are deleted whether or not they are"
                  + " read later. Take ttl or delete out, or replay the trace.",
              percent(expected), misses.seconds(), percent(missed)));
    }
    double fresh =
        (double) survey.stock().made() / survey.operations().getOrDefault(Operation.UPSERT, 1L);
    if (fresh > 0.9 && survey.stock().made() > survey.stock().loaded()) {
      flaws.add(
          percent(fresh)
              + " of the trace's writes go to keys that it has not yet seen, and the workload's"
              + " replace records. If the data grows, write insert for upsert.");
    }
    return new Closeness("mix", figures, flaws);
  }

  private Closeness popularity() {
    Frequencies seen = census.frequencies;
    Frequencies expected = law.expected((double) survey.rows());
    double[] tops = ZipfLaw.tops(seen);
    double[] theirs = seen.requestsOnTop(tops);
    double[] ours = expected.requestsOnTop(tops);
    int worst =
        IntStream.range(0, tops.length)
            .boxed()
            .max(Comparator.comparingDouble(i -> Math.abs(theirs[i] - ours[i])))
            .orElseThrow();
    List<String> flaws = new ArrayList<>();
    if (Math.abs(theirs[worst] - ours[worst]) > MOST_SHARE_GAP * survey.rows()
        || Math.abs(expected.keys() / seen.keys() - 1) > MOST_KEYS_GAP) {
      flaws.add("The keys do not follow Zipf's law, so a cache will fare differently.");
    }
    if (survey.rows() < FEWEST_ROWS) {
      flaws.add("The trace is too short to tell the skew. Record 10,000 rows or more.");
    } else if (law.records() >= 0.99 * ZipfLaw.MOST_RECORDS_A_ROW * survey.rows()) {
      flaws.add("Too few keys repeat to tell how many records there are. Set records yourself.");
    }
    return new Closeness(
        "popularity",
        List.of(
            text("Zipf's law with exponent %.3f over %,d records", law.exponent(), law.records()),
            text(
                "%,.0f distinct keys in the trace, %,.0f in as many requests of the workload",
                seen.keys(), expected.keys()),
            text(
                "widest gap: the top %,.0f keys get %s of the trace's requests, %s of the workload's",
                tops[worst],
                percent(theirs[worst] / survey.rows()),
                percent(ours[worst] / survey.rows()))),
        flaws);
  }

  private Closeness sizes() {
    List<String> figures = new ArrayList<>();
    List<String> flaws = new ArrayList<>();
    Bins values = census.valueBytes;
    if (values.count() == 0) {
      flaws.add(text("The trace has no sizes, so %d bytes is a guess.", survey.meanBytes()));
    } else {
      SizeDistribution fitted = Fit.sizes(values);
      figures.add(
          text(
              "values of %,.0f bytes on average in the trace, %,.0f in the workload, spread alike",
              values.mean(), fitted.mean()));
    }
    double read = census.readBytes.mean();
    double written = census.writtenBytes.mean();
    if (Math.abs(read - written) > MOST_GAP * Math.max(read, written)) {
      flaws.add(
          text(
              "The trace reads %,.0f bytes on average and writes %,.0f. The workload has one"
                  + " spread of sizes for both.",
              read, written));
    }
    Bins keys = census.keyBytes;
    figures.add(
        text(
            "keys of %.1f bytes on average in the trace, %d in the workload",
            keys.mean(), keyBytes));
    if (Math.hypot(keys.deviation(), keys.mean() - keyBytes) > MOST_GAP * keys.mean()) {
      flaws.add("The workload's keys all have one length, which many of the trace's are far from.");
    }
    return new Closeness("sizes", figures, flaws);
  }

  private Closeness rate() {
    List<String> figures = new ArrayList<>();
    List<String> flaws = new ArrayList<>();
    figures.add(Rate.fixed(Fit.rate(survey)).label() + " on average, in both");
    if (census.windows.length > 1) {
      LongSummaryStatistics rows = LongStream.of(census.windows).summaryStatistics();
      double seconds = census.windowNanos / 1e9;
      figures.add(
          text(
              "the trace has from %,.1f to %,.1f/s, taken %,.1f s at a time",
              rows.getMin() / seconds, rows.getMax() / seconds, seconds));
      double mean = rows.getAverage();
      if (Math.max(rows.getMax() - mean, mean - rows.getMin())
          > Math.max(MOST_GAP * mean, MOST_CHANCE_DEVIATIONS * Math.sqrt(mean))) {
        flaws.add(
            "The trace's rate varies, and the workload's is steady. Give the suite a shape, or"
                + " run it at the peak.");
      }
    }
    return new Closeness("rate", figures, flaws);
  }

  private static String percent(double share) {
    return new BigDecimal(100 * share, new MathContext(3)).stripTrailingZeros().toPlainString()
        + "%";
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among our dependencies.
  private static String text(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
