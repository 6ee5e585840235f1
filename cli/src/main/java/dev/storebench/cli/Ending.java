package dev.storebench.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Fork}'s command ended.
 *
 * @param problems why the exit code is not 0, in the command's own sentences; else empty
 * @param folder where the reports are; null if none were written
 */
public record Ending(Kind kind, List<String> problems, @Nullable Path folder) {
  private static final String ALERT = "! ";
  private static final String WRAPPED = "  ";
  private static final int LAST_LINES = 5;

  /** What the exit code says. */
  public enum Kind {
    PASSED,
    MISSED,
    BAD_INPUT,
    NOT_MEASURED,
    /** By a signal. */
    INTERRUPTED
  }

  static Ending of(int exitCode, List<String> lines, Path directory) {
    int report = last(Publication.REPORT, lines);
    Path folder =
        report < 0
            ? null
            : directory
                .resolve(lines.get(report).substring(Publication.REPORT.length()))
                .getParent();
    if (exitCode == 0) {
      return new Ending(Kind.PASSED, List.of(), folder);
    }
    List<String> alerts = alerts(lines);
    if (exitCode == 1 && !alerts.isEmpty()) {
      // A JVM that cannot start exits with 1 too, but has no alert.
      return new Ending(Kind.MISSED, alerts, folder);
    }
    Kind kind = exitCode > 128 ? Kind.INTERRUPTED : Kind.NOT_MEASURED;
    return new Ending(
        exitCode == Main.BAD_INPUT ? Kind.BAD_INPUT : kind,
        alerts.isEmpty() ? failure(exitCode, lines) : alerts,
        folder);
  }

  private static List<String> alerts(List<String> lines) {
    List<String> alerts = new ArrayList<>();
    boolean within = false;
    for (String line : lines) {
      if (line.startsWith(ALERT)) {
        alerts.add(line.substring(ALERT.length()));
        within = true;
      } else if (within && line.startsWith(WRAPPED)) {
        alerts.add(alerts.remove(alerts.size() - 1) + " " + line.strip());
      } else {
        within = false;
      }
    }
    return List.copyOf(alerts);
  }

  private static List<String> failure(int exitCode, List<String> lines) {
    int failure = last(Shell.FAILURE, lines);
    if (failure >= 0) {
      return List.of(lines.get(failure).substring(Shell.FAILURE.length()));
    }
    List<String> end = lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size());
    return List.of(
        "storebench's JVM ended with status " + exitCode + ".\n" + String.join("\n", end));
  }

  private static int last(String start, List<String> lines) {
    int index = lines.size() - 1;
    while (index >= 0 && !lines.get(index).startsWith(start)) {
      index--;
    }
    return index;
  }
}
