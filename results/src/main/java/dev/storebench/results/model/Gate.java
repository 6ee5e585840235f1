package dev.storebench.results.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.storebench.config.Rate;
import dev.storebench.results.raw.Pair;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run held against an earlier one.
 *
 * @param baseline the earlier run's label
 * @param maxRegression the share by which a figure may be worse
 * @param differences sentences on what else differs between the two; to be read first
 */
public record Gate(
    String baseline, double maxRegression, List<String> differences, List<Check> checks) {
  /**
   * One figure of one group.
   *
   * @param figure a {@link Figure}'s label, "recovery" or "lost"
   * @param before the baseline's median, and {@code after} this run's; null where it is not met
   * @param contrast this run over the baseline
   * @param visible the least regression, as a share, that would have failed four times in five
   * @param message a whole sentence, without the group's name
   * @param trials those that count in the figure; with none, it was not measured
   * @param toRejoin those whose recovery time is a time to rejoin; null for other figures
   */
  public record Check(
      String store,
      @Nullable String model,
      String workload,
      Rate asked,
      String figure,
      @Nullable Double before,
      @Nullable Double after,
      @JsonUnwrapped Contrast contrast,
      @Nullable Double visible,
      boolean regressed,
      String message,
      Counted trials,
      @Nullable Counted toRejoin) {
    public Pair pair() {
      return new Pair(store, model);
    }

    /** Whether a figure that the baseline met could have regressed unseen, by any amount. */
    public boolean blind() {
      return visible == null
          && before != null
          && !regressed
          && contrast.verdict() != Contrast.Verdict.BETTER
          && Stream.of(Figure.values()).anyMatch(each -> each.label().equals(figure));
    }
  }

  /** A number of trials in each run. */
  public record Counted(int before, int after) {}

  /** 1 on a regression; else 3 if one could have gone unseen; else 0. */
  public int exitCode() {
    if (regressed()) {
      return 1;
    }
    boolean saw =
        checks.stream()
            .anyMatch(
                check ->
                    check.visible() != null
                        || check.contrast().verdict() == Contrast.Verdict.BETTER);
    return saw && checks.stream().noneMatch(Check::blind) ? 0 : 3;
  }

  public boolean regressed() {
    return checks.stream().anyMatch(Check::regressed);
  }
}
