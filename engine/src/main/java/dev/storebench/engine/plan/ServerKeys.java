package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The keys of a store that only a server has: {@code tls}, {@code home} and {@code version}. */
final class ServerKeys {
  private ServerKeys() {}

  static Optional<Tls> tls(Value value) {
    if (value.isText()) {
      return value.truth() ? Optional.of(new Tls(null, true)) : Optional.empty();
    }
    Section keys = value.section("ca", "verify");
    Optional<Value> ca = keys.get("ca");
    Tls tls =
        new Tls(
            ca.map(ServerKeys::absolute).map(Path::toString).orElse(null),
            keys.get("verify").map(Value::truth).orElse(true));
    if (ca.isPresent() && !tls.verify()) {
      throw ca.get().error("\"ca\" has no use with \"verify: false\". Remove one of them.");
    }
    try {
      tls.context();
    } catch (SettingException e) {
      throw ca.orElse(value).error(e.getMessage() + ".");
    }
    return Optional.of(tls);
  }

  static String home(Value value, Adapter adapter) {
    requireRecipe(value, adapter);
    Path home = absolute(value);
    if (!Files.isDirectory(home)) {
      throw value.invalid("there is no folder " + home + ". Name the one that it is installed in");
    }
    return home.toString();
  }

  static String version(Value value, Adapter adapter) {
    requireRecipe(value, adapter);
    String version = value.text().strip().replaceFirst("^[vV]", "");
    if (!version.matches("\\d{1,4}(\\.\\d{1,4}){0,3}")) {
      throw value.invalid("write its leading numbers, such as 8 or 8.0");
    }
    return version;
  }

  /** As a suite writes them. */
  static Map<String, Object> tree(StoreSettings settings) {
    Map<String, Object> tree = new LinkedHashMap<>();
    Tls tls = settings.tls();
    if (tls != null) {
      tree.put(
          "tls",
          tls.caFile() == null ? Map.of("verify", tls.verify()) : Map.of("ca", tls.caFile()));
    }
    Optional.ofNullable(settings.home()).ifPresent(home -> tree.put("home", home));
    Optional.ofNullable(settings.version()).ifPresent(version -> tree.put("version", version));
    return tree;
  }

  private static Path absolute(Value value) {
    return value.path().toAbsolutePath().normalize();
  }

  static void requireRecipe(Value value, Adapter adapter) {
    if (adapter.recipe().isEmpty()) {
      throw value.error(
          "%s is built into storebench, so it has no \"%s\". Remove it."
              .formatted(adapter.type(), value.key()));
    }
  }
}
