package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads this package's resource files. */
final class Resources {
  private Resources() {}

  static String text(String file) {
    try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A new, sorted map of the file's entries. */
  static Map<String, String> properties(String file) {
    Properties properties = new Properties();
    try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(file))) {
      properties.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> entries = new TreeMap<>();
    properties.forEach((key, value) -> entries.put(key.toString(), value.toString()));
    return entries;
  }
}
