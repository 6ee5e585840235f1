package dev.storebench.engine.plan;

import dev.storebench.config.Secrets;
import dev.storebench.config.Value;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Values as they may be shown and saved. A variable stays as it was written, so a suite that keeps
 * its secrets in the environment runs again as it is.
 */
final class Redaction {
  private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\{[A-Za-z_]\\w*}");

  private Redaction() {}

  /** A value that is secret as a whole. */
  static String secret(Value value) {
    return withoutVariables(value.written()).isEmpty() ? value.written() : Secrets.MASK;
  }

  /** A value that may be a URL. */
  static String text(String written) {
    String literal = withoutVariables(written);
    boolean holdsPassword = !unmasked(Secrets.maskUrl(literal)).equals(unmasked(literal));
    return holdsPassword ? Secrets.maskUrl(written) : written;
  }

  /** A {@code server} or {@code client} block. */
  static Map<String, Object> settings(Value block) {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (Value entry : block.entries()) {
      settings.put(
          entry.key(), Secrets.isSecretKey(entry.key()) ? secret(entry) : text(entry.written()));
    }
    return Collections.unmodifiableMap(settings);
  }

  private static String withoutVariables(String written) {
    return VARIABLE.matcher(written).replaceAll("");
  }

  private static String unmasked(String text) {
    return text.replace(Secrets.MASK, "");
  }
}
