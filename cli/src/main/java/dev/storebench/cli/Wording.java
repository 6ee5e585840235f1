package dev.storebench.cli;

import dev.storebench.servers.Source;
import java.time.Duration;
import java.util.Locale;

/** Counts and times in sentences, the same in every locale. */
final class Wording {
  private Wording() {}

  /** Such as "1 trial" or "10,000 records". */
  static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String source(Source source) {
    if (source instanceof Source.Present) {
      return "uses " + source.text();
    }
    return (source instanceof Source.Installable ? "a run installs " : "cannot start here: ")
        + source.text();
  }

  /** To about two digits, as suits a guess. */
  static String roughly(Duration time) {
    long seconds = time.toSeconds();
    if (seconds < 120) {
      return seconds + " s";
    }
    long minutes = (seconds + 30) / 60;
    if (minutes < 120) {
      return minutes + " min";
    }
    long hours = (minutes + 30) / 60;
    return hours < 72 ? hours + " h" : count((hours + 12) / 24, "day");
  }
}
