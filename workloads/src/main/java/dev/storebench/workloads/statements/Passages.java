package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import dev.storebench.config.TextFile;
import dev.storebench.config.Value;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The text of statements, which stands in the workload or in a file that it names. */
final class Passages {
  private static final Pattern FILE =
      Pattern.compile("(?i)[^\\n;{]*\\.(sql|cql|json|js|redis|txt)");

  private Passages() {}

  /** The statements of a text or a file, or of a list of them. */
  static List<Placed> read(Value list, Language language) {
    List<Placed> all = new ArrayList<>();
    for (Value value : list.items()) {
      boolean file = namesFile(value);
      String text = file ? content(value) : value.text();
      // YAML's block scalars start on the line after their key.
      Place start =
          file
              ? Place.of(value.path()).atLine(1)
              : below(value.place(), text.contains("\n") ? 1 : 0);
      try {
        List<Statement> statements = language.read(text);
        if (statements.isEmpty()) {
          throw value.error(
              "\"" + value.key() + "\" holds no statement. Give it one, or remove it.");
        }
        statements.forEach(one -> all.add(new Placed(one, below(start, one.line()).toString())));
      } catch (StatementException e) {
        throw new InputException(below(start, e.line()), String.valueOf(e.getMessage()));
      }
    }
    return all;
  }

  /** A Redis command may end in such a name too, so one with a space counts only if it exists. */
  static boolean namesFile(Value value) {
    String text = value.textOrEmpty();
    return FILE.matcher(text).matches() && (!text.contains(" ") || Files.exists(value.path()));
  }

  static String content(Value name) {
    if (Files.notExists(name.path())) {
      throw name.error(
          "there is no such file as "
              + name.path()
              + ". A path starts from the file that names it.");
    }
    return TextFile.read(name.path()).lines().collect(Collectors.joining("\n", "", "\n"));
  }

  private static Place below(Place place, int lines) {
    return place.line() == 0 ? place : place.atLine(place.line() + lines);
  }
}
