package dev.storebench.config;

import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords out of text that is shown or stored. */
public final class Secrets implements Serializable {
  /** What stands in a password's place. */
  public static final String MASK = "***";

  private static final long serialVersionUID = 1;
  private static final String SECRET_NAME =
      "(?i:pass(?:word|wd)?|pwd|secret|token|auth|authMechanismProperties)";
  private static final Pattern SECRET_KEY = Pattern.compile(".*" + SECRET_NAME);
  private static final List<Pattern> IN_TEXT = patterns("\\s");
  private static final List<Pattern> IN_ONE_URL = patterns("\\n");

  /** Shorter passwords turn up by chance inside other words and numbers. */
  private static final int TELLING_LENGTH = 5;

  private final List<String> passwords;

  /** Hides these passwords, and those in these URLs, wherever they turn up. */
  public Secrets(Collection<String> passwords, Collection<String> urls) {
    List<String> all = new ArrayList<>(passwords);
    for (String url : urls) {
      for (Pattern pattern : IN_ONE_URL) {
        pattern
            .matcher(url)
            .results()
            .map(match -> match.group(2))
            .filter(Objects::nonNull)
            .forEach(password -> addSpellings(all, password));
      }
    }
    this.passwords =
        all.stream()
            .filter(password -> !password.isEmpty())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
  }

  /** Whether a setting's name says that its value is secret, as {@code requirepass} does. */
  public static boolean isSecretKey(String key) {
    return SECRET_KEY.matcher(key).matches();
  }

  /** The text with the password of every URL in it masked. */
  public static String maskUrls(String text) {
    return maskAll(IN_TEXT, text);
  }

  /** The same for text that is one URL, whose password may therefore hold spaces. */
  public static String maskUrl(String url) {
    return maskAll(IN_ONE_URL, url);
  }

  /** A driver's or a server's message, made safe to show. */
  public String mask(String text) {
    String masked = text;
    for (String password : passwords) {
      masked =
          password.length() >= TELLING_LENGTH
              ? masked.replace(password, MASK)
              : masked.replaceAll(
                  "(?<!\\w|\\d\\.)" + Pattern.quote(password) + "(?!\\w|\\.\\d)", MASK);
    }
    return maskUrls(masked);
  }

  /**
   * Each has what leads up to a password, and then the password, which stops at an ending. A match
   * without the second group passes over text that has none, so that it is searched only once.
   */
  private static List<Pattern> patterns(String ending) {
    String portAndQuery = "\\d+(?:,[^/@]*)?(?:/[^@?]{0,200}+)?\\?[^@=]{0,200}+=";
    // A lone word before the @ is a password or a token, but to these drivers it is a user.
    String loneWord =
        "(?<!(?i:postgres|postgresql|mongodb|mongodb\\+srv|cassandra))://(?=[^END:/?]*@)";
    return Stream.of(
            "([?&;][\\w.-]{0,40}" + SECRET_NAME + "=)([^&END]+)",
            "(://[^END:/@?]*:(?!" + portAndQuery + ")|" + loneWord + ")(?:([^END]*)(?=@)|[^END]*)")
        .map(pattern -> Pattern.compile(pattern.replace("END", ending)))
        .toList();
  }

  private static String maskAll(List<Pattern> patterns, String text) {
    String masked = text;
    for (Pattern pattern : patterns) {
      masked =
          pattern.matcher(masked).replaceAll(match -> match.group(2) == null ? "$0" : "$1" + MASK);
    }
    return masked;
  }

  private static void addSpellings(List<String> all, String encoded) {
    all.add(encoded);
    String wellFormed = encoded.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    all.add(URLDecoder.decode(wellFormed, StandardCharsets.UTF_8));
  }
}
