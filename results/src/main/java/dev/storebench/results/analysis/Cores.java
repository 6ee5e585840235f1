package dev.storebench.results.analysis;

import dev.storebench.results.analysis.Track.Rate;
import dev.storebench.results.model.TrialResult.Warning;
import dev.storebench.results.raw.TrialHeader.Hosting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who used the cores of the machine that made the load, over some time.
 *
 * @param count those that storebench may use
 * @param store 0 for a store given by URL
 * @param idle of all the machine's cores, which may be more than {@code count}
 */
record Cores(int count, double harness, double store, double idle) {
  /** From here on, a thread that wakes mostly finds every core taken. */
  private static final double FULL = 0.85;

  private static final double LEAST_RIVAL = 0.05;
  private static final double LEAST_TIME_SHARED = 0.25;
  private static final Pattern LOCAL =
      Pattern.compile("(localhost|127\\.[\\d.]+|\\[?[0:]+1]?):\\d+");

  /** Warns if harness and store both needed cores that were full, for a real part of the phase. */
  static Optional<Warning> sharing(Readings readings, Hosting hosting, int count) {
    boolean local =
        hosting == Hosting.URL
            && (readings.contained()
                || readings.store().stream()
                    .anyMatch(each -> LOCAL.matcher(each.name()).matches()));
    if (!local && hosting != Hosting.STARTED && hosting != Hosting.CHILD_JVM) {
      return Optional.empty();
    }
    int points = Math.min(readings.window().judgedPoints(), readings.window().points());
    Function<Cores, Double> rival = local ? Cores::others : Cores::store;
    List<Cores> shared = new ArrayList<>();
    for (int i = 0; i < points; i++) {
      int point = i;
      of(readings, hosting, count, track -> track.at(point, Rate.CPU))
          .filter(Cores::full)
          .filter(cores -> Math.min(cores.harness(), rival.apply(cores)) >= LEAST_RIVAL * count)
          .ifPresent(shared::add);
    }
    if (shared.isEmpty() || shared.size() < LEAST_TIME_SHARED * points) {
      return Optional.empty();
    }
    return Optional.of(
        new Warning(
            "shared-machine",
            "storebench and the store competed for the same "
                + words(count)
                + " for "
                + Words.percent((double) shared.size() / points)
                + " of the time. storebench then used "
                + words(average(shared, Cores::harness))
                + (local ? ", and the server with all other processes " : ", and the store ")
                + words(average(shared, rival))
                + ". Lower the rate, use more cores, or give the store a machine of its own."));
  }

  /** Such as "1 core" or "0.25 cores". */
  static String words(double cores) {
    String number = Words.number(Math.round(cores * 100) / 100.0);
    return number + (number.equals("1") ? " core" : " cores");
  }

  /** The share of storebench's cores that was not to be had. */
  double busy() {
    double free = Math.min(idle, count - harness - store);
    return Math.min(1, 1 - free / count);
  }

  boolean full() {
    return busy() >= FULL;
  }

  /** What went to neither the harness nor the store, a hypervisor's other guests included. */
  double others() {
    return Math.max(0, busy() * count - harness - store);
  }

  /** From one figure of each track. Empty if a part is not known. */
  static Optional<Cores> of(
      Readings readings, Hosting hosting, int count, Function<Track, @Nullable Double> cores) {
    Double harness = cores.apply(readings.harness());
    Double idle = cores.apply(readings.idle());
    Double store =
        hosting == Hosting.URL || hosting == Hosting.STATELESS
            ? Double.valueOf(0)
            : Readings.sum(readings.store(), cores::apply);
    return harness == null || idle == null || store == null
        ? Optional.empty()
        : Optional.of(new Cores(count, harness, store, idle));
  }

  private static double average(List<Cores> all, Function<Cores, Double> part) {
    return all.stream().mapToDouble(part::apply).average().orElseThrow();
  }
}
