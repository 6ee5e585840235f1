package dev.storebench.adapters.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.SettingException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** Has the driver read a URL: its own kind as it is, and libpq's kind after rewriting. */
final class Url {
  /** The driver logs a bad URL whole. Held here, since a logger that is collected forgets. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  private static final Pattern LIBPQ =
      Pattern.compile(
          "(?is)postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^/]*))?@)?"
              + "(?<hosts>[^/?@]*)(?:/(?<database>[^?@]*))?(?:\\?(?<query>.*))?");

  private static final Map<String, String> LIBPQ_NAMES =
      Map.of(
          "application_name", "ApplicationName",
          "channel_binding", "channelBinding",
          "connect_timeout", "connectTimeout",
          "gssencmode", "gssEncMode",
          "sslnegotiation", "sslNegotiation");

  static {
    DRIVER_LOG.setLevel(Level.OFF);
  }

  private Url() {}

  static boolean hasScheme(String url) {
    return url.strip().matches("(?s)(jdbc:postgresql:|(?i:postgres(ql)?://)).*");
  }

  /**
   * The driver's properties. Looks up no name.
   *
   * @param overrides win over the URL's own parameters
   */
  static Properties read(String url, Map<String, String> overrides) {
    Matcher libpq = LIBPQ.matcher(url.strip());
    StringBuilder jdbc = new StringBuilder(libpq.matches() ? rewrite(libpq) : url.strip());
    if (jdbc.indexOf("?") < 0) {
      jdbc.append('?');
    }
    overrides.forEach((name, value) -> jdbc.append(parameter(name, value)));
    Properties properties;
    try {
      properties = Driver.parseURL(jdbc.toString(), null);
    } catch (IndexOutOfBoundsException e) {
      throw unreadable();
    }
    // The driver takes user:password@host for a host's name, which messages would then show.
    if (properties == null || properties.getProperty("PGHOST", "").contains("@")) {
      throw unreadable();
    }
    return properties;
  }

  private static String rewrite(Matcher url) {
    String hosts = url.group("hosts").isEmpty() ? "localhost" : url.group("hosts");
    StringBuilder jdbc = new StringBuilder("jdbc:postgresql://" + hosts + "/");
    jdbc.append(URLEncoder.encode(decode(Objects.toString(url.group("database"), "")), UTF_8));
    jdbc.append('?');
    for (String part : new String[] {"user", "password"}) {
      if (!Objects.toString(url.group(part), "").isEmpty()) {
        jdbc.append(parameter(part, decode(url.group(part))));
      }
    }
    for (String pair : Objects.toString(url.group("query"), "").split("&", -1)) {
      String[] sides = pair.split("=", 2);
      if (sides.length == 2) {
        jdbc.append(parameter(LIBPQ_NAMES.getOrDefault(sides[0], sides[0]), decode(sides[1])));
      }
    }
    return jdbc.toString();
  }

  private static String parameter(String name, String value) {
    return "&" + name + "=" + URLEncoder.encode(value, UTF_8);
  }

  /** To libpq, unlike the driver, a plus sign is no space. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private static SettingException unreadable() {
    return new SettingException(
        "url",
        "pgJDBC cannot read this URL; write jdbc:postgresql://host[:port]/database or"
            + " postgres://[user:password@]host[:port]/database, with / ? @ % in a password"
            + " percent-encoded");
  }
}
