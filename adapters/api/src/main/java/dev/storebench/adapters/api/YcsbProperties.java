package dev.storebench.adapters.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the properties of one of YCSB's bindings, and gathers warnings about them. A bad value is a
 * {@link SettingException} under the property's name.
 */
public final class YcsbProperties {
  private final Map<String, String> given;
  private final List<String> warnings = new ArrayList<>();

  public YcsbProperties(Map<String, String> given) {
    this.given = given;
  }

  /** Empty also for a blank value. */
  public Optional<String> text(String name) {
    return Optional.ofNullable(given.get(name)).map(String::strip).filter(text -> !text.isEmpty());
  }

  /** Exactly as it was given, as a password must be. Null for an empty one. */
  public @Nullable String verbatim(String name) {
    String text = given.get(name);
    return text == null || text.isEmpty() ? null : text;
  }

  public String required(String name, String example) {
    return text(name)
        .orElseThrow(
            () -> new SettingException(name, "it is required; write -p " + name + "=" + example));
  }

  /** YCSB takes a misspelt word for false. Here it is refused. */
  public boolean flag(String name, boolean usual) {
    return choice(name, List.of("true", "false")).map(Boolean::parseBoolean).orElse(usual);
  }

  /** The choice as it is spelt in the list, whatever the case that it was given in. */
  public Optional<String> choice(String name, Collection<String> choices) {
    return text(name)
        .map(
            text ->
                choices.stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> bad(name, "one of " + String.join(", ", choices))));
  }

  public Optional<Integer> number(String name, int least, int most) {
    return text(name)
        .map(
            text -> {
              if (text.matches("[-+]?\\d{1,10}")) {
                long number = Long.parseLong(text);
                if (number >= least && number <= most) {
                  return (int) number;
                }
              }
              String range = most == Integer.MAX_VALUE ? " up" : " to " + most;
              throw bad(name, "a whole number from " + least + range);
            });
  }

  public Optional<Integer> number(String name, int least) {
    return number(name, least, Integer.MAX_VALUE);
  }

  /** A time-out in milliseconds. To the drivers 0 means no limit, which here is a day. */
  public Optional<Duration> millis(String name) {
    return number(name, 0).map(n -> n == 0 ? Duration.ofDays(1) : Duration.ofMillis(n));
  }

  /** A property's host as a URL has it. A bad one is not quoted, as it may hold a login. */
  public static String host(String name, String text) {
    if (text.matches("[\\w.-]+")) {
      return text;
    }
    String bare = text.replaceFirst("^\\[(.*)]$", "$1");
    if (!bare.matches("\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]+")) {
      throw new SettingException(name, "write a host's name or address alone, without a port");
    }
    return "[" + bare + "]";
  }

  /** Notes that a property is not obeyed. The reason is a clause without a full stop. */
  public void ignore(String name, String reason) {
    warn(name + " has no effect: " + reason + ".");
  }

  public void warn(String sentence) {
    warnings.add(sentence);
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Runs an adapter's own check of what was made from a property, and blames that property. */
  public static <T> T blaming(String name, Supplier<T> check) {
    try {
      return check.get();
    } catch (SettingException e) {
      throw new SettingException(name, String.valueOf(e.getMessage()));
    }
  }

  private SettingException bad(String name, String advice) {
    return new SettingException(name, "it cannot be '" + given.get(name) + "'; write " + advice);
  }
}
