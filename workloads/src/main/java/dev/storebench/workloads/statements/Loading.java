package dev.storebench.workloads.statements;

import dev.storebench.config.Names;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.parameters.Parameters;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One operation of the load, which runs a number of times.
 *
 * @param count 0 if it is a share of {@code records}, or follows from the key
 * @param walked a key whose values it goes through, once each; or null
 */
public record Loading(String operation, long count, double share, @Nullable String walked)
    implements Serializable {
  private static final long MOST = 1_000_000_000_000L;

  /** How often it runs. */
  public long times(Parameters parameters, long records) {
    if (walked != null) {
      return parameters.keyCount(walked, records).orElseThrow();
    }
    return count > 0 ? count : Math.max(1, Math.round(share * records));
  }

  static List<Loading> read(Value load, Parameters parameters) {
    if (load.isBlock()) {
      return load.entries().stream().map(entry -> entry(entry, parameters)).toList();
    }
    List<Loading> all =
        load.items().stream()
            .map(item -> new Loading(Names.normal(item.text()), 0, 1, null))
            .toList();
    if (all.stream().distinct().count() < all.size()) {
      throw load.error(
          "\"load\" names an operation twice, which would load the same data twice. Write, say, {add: 200%}.");
    }
    return all;
  }

  private static Loading entry(Value entry, Parameters parameters) {
    String operation = Names.normal(entry.key());
    String text = entry.text().replaceFirst("^:", "");
    if (text.matches("[A-Za-z_]\\w*")) {
      if (parameters.keyCount(text, 1).isEmpty()) {
        throw entry.invalid("write a count, a share of records such as 10%, or the name of a key");
      }
      return new Loading(operation, 0, 0, text);
    }
    if (!text.endsWith("%")) {
      return new Loading(operation, entry.count(1, MOST), 0, null);
    }
    double percent = entry.parse(written -> Units.number(written.replace("%", "")));
    if (percent <= 0 || percent > 100_000) {
      throw entry.invalid("write a share above 0% and up to 100000%");
    }
    return new Loading(operation, 0, percent / 100, null);
  }
}
