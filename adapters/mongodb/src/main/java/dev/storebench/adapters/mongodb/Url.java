package dev.storebench.adapters.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.mongodb.ConnectionString;
import com.mongodb.spi.dns.DnsClient;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a store's user, password, concerns and client keys into its URL, and has the driver read
 * that.
 */
final class Url {
  /** Splits where the driver does. Whether the parts are valid is left to it. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)(?<scheme>mongodb(?:\\+srv)?://)(?:(?<user>[^/?:]*)(?::(?<password>[^/?]*))?@)?"
              + "(?<hosts>[^/?@]*)(?:/(?<path>[^?@]*))?(?:\\?(?<options>.*))?");

  private static final Pattern BAD_OPTION = Pattern.compile("invalid value for '(\\w+)'");
  private static final Map<String, String> CLIENT_KEYS = Resources.properties("client.properties");

  private Url() {}

  /**
   * Reads a URL. The settings win over it.
   *
   * @param dns answers the TXT query of a {@code mongodb+srv} URL; null for the driver's own
   */
  static ConnectionString parse(String url, StoreSettings settings, @Nullable DnsClient dns) {
    Matcher parts = PARTS.matcher(url.strip());
    if (!parts.matches()) {
      throw malformed();
    }
    return new ConnectionString(join(parts, settings), dns);
  }

  /** Why the driver refused a URL. Its own words are left out, as they can quote a password. */
  static SettingException malformed(RuntimeException refusal) {
    Matcher option = BAD_OPTION.matcher(String.valueOf(refusal.getMessage()));
    return option.find()
        ? new SettingException("url", "write a whole number for the URL's " + option.group(1))
        : malformed();
  }

  private static SettingException malformed() {
    return new SettingException(
        "url",
        "the MongoDB driver refuses this URL or one of its options; write"
            + " mongodb://[user:password@]host[:port][,host...][/database][?options],"
            + " with the user and the password percent-encoded");
  }

  private static String join(Matcher url, StoreSettings settings) {
    Map<String, String> client = Concerns.options(settings);
    client.putAll(clientOptions(settings));
    Stream<String> own =
        Arrays.stream(Objects.toString(url.group("options"), "").split("[&;]", -1))
            .filter(option -> !client.containsKey(lowerCase(option.split("=", 2)[0])));
    Stream<String> passed =
        client.entrySet().stream()
            .filter(each -> !each.getValue().isEmpty())
            .map(each -> each.getKey() + "=" + encode(each.getValue()));
    String options = Stream.concat(own, passed).collect(joining("&", "?", ""));
    return lowerCase(url.group("scheme"))
        + login(url, settings, lowerCase(options).contains("authmechanism="))
        + url.group("hosts")
        + "/"
        + Objects.toString(url.group("path"), "")
        + options;
  }

  private static String login(Matcher url, StoreSettings settings, boolean namesMechanism) {
    String user = settings.user() != null ? encode(settings.user()) : url.group("user");
    String password =
        settings.password() != null ? encode(settings.password()) : url.group("password");
    if (user == null && password != null) {
      throw new SettingException("password", "a MongoDB password needs a user; add \"user\"");
    }
    if (user != null && password == null && !namesMechanism) {
      throw new SettingException("password", "a MongoDB user needs a password; add this key");
    }
    return user == null ? "" : user + (password == null ? "" : ":" + password) + "@";
  }

  /** The {@code client} key, with its names in lower case. */
  private static Map<String, String> clientOptions(StoreSettings settings) {
    Map<String, String> options = new LinkedHashMap<>();
    settings
        .client()
        .forEach(
            (key, value) -> {
              String form =
                  CLIENT_KEYS.entrySet().stream()
                      .filter(known -> known.getKey().equalsIgnoreCase(key.strip()))
                      .findFirst()
                      .orElseThrow(() -> unknownKey(key))
                      .getValue();
              if (!value.strip().matches(form)) {
                String wanted =
                    switch (form) {
                      case ".+" -> "one line of text";
                      case "\\d" -> "a digit";
                      case "\\d+" -> "a whole number";
                      default -> form.replace("|", " or ");
                    };
                throw new SettingException("client", "write " + wanted + " for " + key);
              }
              options.put(lowerCase(key.strip()), value.strip());
            });
    return options;
  }

  private static SettingException unknownKey(String key) {
    return new SettingException(
        "client",
        ("cannot use '%s'; write one of %s. The time-out, the pool's size and TLS are set by"
                + " \"timeout\", \"connections\" and \"tls\"")
            .formatted(key, String.join(", ", CLIENT_KEYS.keySet())));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
