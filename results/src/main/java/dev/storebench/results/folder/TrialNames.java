package dev.storebench.results.folder;

import dev.storebench.results.raw.Pair;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names of trials' folders, such as 001-redis-set. Any file system can hold them. */
final class TrialNames {
  private static final Pattern NAME = Pattern.compile("\\d{1,9}-.*");
  private static final int LONGEST_PART = 40;

  private TrialNames() {}

  static String of(int number, Pair pair) {
    String model = pair.model() == null ? "" : "-" + part(pair.model());
    return String.format(Locale.ROOT, "%03d-%s%s", number, part(pair.store()), model);
  }

  static boolean matches(Path folder) {
    return NAME.matcher(folder.getFileName().toString()).matches();
  }

  static int number(Path folder) {
    String name = folder.getFileName().toString();
    return Integer.parseInt(name.substring(0, name.indexOf('-')));
  }

  private static String part(String text) {
    String plain = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String name =
        plain.substring(0, Math.min(plain.length(), LONGEST_PART)).replaceAll("^-|-$", "");
    return name.isEmpty() ? "store" : name;
  }
}
