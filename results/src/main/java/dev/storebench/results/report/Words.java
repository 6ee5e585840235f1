package dev.storebench.results.report;

import dev.storebench.config.Names;
import dev.storebench.config.Rate;
import dev.storebench.results.model.FaultResult;
import dev.storebench.results.model.Figures;
import dev.storebench.results.model.Percentile;
import dev.storebench.results.model.Percentiles;
import dev.storebench.results.model.Requests;
import dev.storebench.results.raw.TrialEvent.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The wording of figures that may be missing. None is ever left blank or shown as 0. */
final class Words {
  static final String NOT_MET = "not met";
  static final String NOT_VERIFIED = "not verified";
  static final Cell NO_FIGURE = Cell.muted("-");
  static final Cell NO_REQUESTS = Cell.muted("no requests");

  static final String TO_REJOIN =
      "To rejoin means that new trouble after the heal took longer; it counts from the heal.";

  static final String THIN = "*";

  private Words() {}

  /** A constant as it stands in a sentence. */
  static String spaced(Enum<?> constant) {
    return Names.of(constant).replace('-', ' ');
  }

  /** The text with a full stop, unless it ends a sentence already. */
  static String sentence(String text) {
    String stripped = text.strip();
    return stripped.matches("(?s).*[.!?]") ? stripped : stripped + ".";
  }

  /** Such as "a, b and c". */
  static String listed(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** Such as "1 trial" or "3 trials". */
  static String counted(long count, String noun) {
    return Numbers.count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Says what was left out, and which file has it. */
  static String cut(int count, String noun, String home) {
    return "Cut for length: " + counted(count, noun) + ". See " + home + ".";
  }

  /** The first items, and a line on the rest if there are more. */
  static List<String> atMost(int most, List<String> items, String home) {
    if (items.size() <= most) {
      return items;
    }
    List<String> first = new ArrayList<>(items.subList(0, most));
    first.add(cut(items.size() - most, "more line", home));
    return first;
  }

  /** What was asked of a store, such as "ycsb-a at 2,000/s". */
  static String load(String workload, Rate asked) {
    return workload + " at " + asked.label();
  }

  /** Such as "between 2 s and 3 s", or "at 2 s". */
  static String during(double firstS, double lastS) {
    String first = Numbers.seconds(firstS);
    String last = Numbers.seconds(lastS);
    return first.equals(last) ? "at " + first : "between " + first + " and " + last;
  }

  static String value(Setting setting) {
    String value = Objects.requireNonNullElse(setting.value(), "unknown");
    return value.isEmpty() ? "(empty)" : value;
  }

  /** The headline latency: from due time, over all requests. */
  static Cell latency(Figures figures, Percentile percentile) {
    return latency(figures.latencyMs(), percentile, figures.requests());
  }

  static Cell latency(Percentiles latencies, Percentile percentile, Requests requests) {
    Double millis = latencies.at(percentile);
    return millis != null && latencies.restsOnFewSamples(percentile)
        ? Cell.plain(Numbers.millis(millis) + THIN)
        : latency(millis, requests);
  }

  static Cell latency(@Nullable Double millis, Requests requests) {
    if (millis != null) {
      return Cell.plain(Numbers.millis(millis));
    }
    return requests.scheduled() == 0
        ? NO_REQUESTS
        : Cell.bad(NOT_MET + " (" + Numbers.percent(requests.notOkShare()) + " failed)");
  }

  /** The table, with a note for the mark on thin percentiles if it shows one. */
  static Table explained(Table table) {
    boolean thin =
        table.rows().stream()
            .flatMap(row -> row.cells().stream())
            .anyMatch(cell -> cell.text().endsWith(" ms" + THIN));
    List<String> notes = new ArrayList<>(table.notes());
    if (thin) {
      notes.add(THIN + " Rests on fewer than ten samples beyond it.");
    }
    return new Table(table.headings(), table.rows(), notes);
  }

  static Cell throughput(Figures figures) {
    return figures.requests().scheduled() == 0
        ? NO_REQUESTS
        : Cell.plain(Numbers.perSecond(figures.throughput()));
  }

  static Cell notOk(Figures figures) {
    return figures.requests().scheduled() == 0
        ? NO_REQUESTS
        : Cell.plain(Numbers.percent(figures.requests().notOkShare()));
  }

  /** Null is a closed loop. */
  static Cell rate(@Nullable Double rate) {
    return rate == null ? Cell.muted("max") : Cell.plain(Numbers.exact(rate) + "/s");
  }

  static Cell seconds(@Nullable Double seconds) {
    return seconds == null ? NO_FIGURE : Cell.plain(Numbers.seconds(seconds));
  }

  static Cell count(@Nullable Long count) {
    return count == null ? NO_FIGURE : Cell.plain(Numbers.count(count));
  }

  static Cell lost(@Nullable Long lost, long of) {
    if (lost == null) {
      return Cell.bad(NOT_VERIFIED);
    }
    String text = Numbers.count(lost) + " of " + Numbers.count(of);
    return lost > 0 ? Cell.bad(text) : Cell.plain(text);
  }

  static Cell recovery(FaultResult fault) {
    Double watchedS = fault.watchedS();
    return switch (fault.recovery()) {
      case RECOVERED ->
          fault.degraded()
              ? Cell.bad(seconds(fault.recoveryS()).text() + ", but degraded")
              : seconds(fault.recoveryS());
      case NOT_RECOVERED ->
          Cell.bad("not recovered" + (watchedS == null ? "" : " in " + Numbers.seconds(watchedS)));
      case NOT_MEASURABLE -> Cell.muted("not measurable");
      case NOT_APPLICABLE -> Cell.muted("not applicable");
    };
  }

  /** What a sentence calls the fault. */
  static String noun(FaultResult fault) {
    return switch (fault.kind()) {
      case "isolate" -> "isolation";
      case "loss" -> "packet loss";
      case "slow" -> "slowdown";
      case "delete-pod" -> "pod deletion";
      case "add-node" -> "scale-out";
      case "remove-node" -> "scale-in";
      case "rolling-restart" -> "rolling restart";
      default -> fault.kind();
    };
  }

  /** What undoing the fault is called. */
  static String heal(FaultResult fault) {
    if (fault.drill() != null) {
      return "drill's end";
    }
    return Set.of("kill", "stop", "wipe").contains(fault.kind()) ? "restart" : "heal";
  }

  static String slo(Duration p99) {
    return "p99 within " + Numbers.exact(p99.toNanos() / 1e6) + " ms";
  }
}
