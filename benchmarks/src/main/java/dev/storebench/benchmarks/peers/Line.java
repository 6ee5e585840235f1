package dev.storebench.benchmarks.peers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One line of the table: a figure of ours and the peer's, each by round. */
record Line(String measure, List<Double> ours, String peer, List<Double> theirs, Target target) {
  static final String HEAD =
      "| measure | storebench | peer | its figure | ratio (least to most) | target | result |\n"
          + "| --- | --- | --- | --- | --- | --- | --- |";

  static <T> Line of(
      String measure,
      ToDoubleFunction<T> figure,
      List<T> ours,
      String peer,
      List<T> theirs,
      Target target) {
    return new Line(
        measure,
        ours.stream().map(figure::applyAsDouble).toList(),
        peer,
        theirs.stream().map(figure::applyAsDouble).toList(),
        target);
  }

  boolean missed() {
    return !target.holds().test(median(ours), median(ratios()));
  }

  String markdown() {
    List<Double> ratios = ratios();
    String spread =
        ratios.size() == 1
            ? "one round"
            : digits(Collections.min(ratios)) + " to " + digits(Collections.max(ratios));
    return "| %s | %s | %s | %s | %s (%s) | %s | %s |"
        .formatted(
            measure,
            digits(median(ours)),
            peer,
            digits(median(theirs)),
            digits(median(ratios)),
            spread,
            target.text(),
            target.equals(Target.NONE) ? "" : missed() ? "**missed**" : "met");
  }

  private List<Double> ratios() {
    return IntStream.range(0, ours.size()).mapToObj(i -> ours.get(i) / theirs.get(i)).toList();
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  private static String digits(double value) {
    if (!Double.isFinite(value)) {
      return "none";
    }
    NumberFormat format = NumberFormat.getInstance(Locale.ROOT);
    format.setMaximumFractionDigits(4);
    return format.format(BigDecimal.valueOf(value).round(new MathContext(3)));
  }
}
