package dev.storebench.adapters.postgres;

import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbProperties;
import dev.storebench.adapters.sql.YcsbJdbc;
import dev.storebench.adapters.sql.YcsbShard;
import org.jspecify.annotations.Nullable;

/** YCSB's binding {@code jdbc} on PostgreSQL. Sessions commit as the server and the URL say. */
final class YcsbPostgres extends YcsbJdbc {
  YcsbPostgres() {
    super("jdbc:postgresql:", "org.postgresql.Driver");
  }

  @Override
  protected StoreSettings settings(YcsbProperties given) {
    return StoreSettings.of("postgres")
        .at(urls(given).get(0), login(given, USER, "user"), login(given, PASSWORD, "password"));
  }

  /** To pgJDBC, and so in YCSB, the URL's own parameter wins. */
  private @Nullable String login(YcsbProperties given, String property, String parameter) {
    String value = given.verbatim(property);
    if (value != null
        && urls(given).stream().allMatch(url -> url.matches("(?s).*[?&]" + parameter + "=.*"))) {
      given.ignore(property, URL + " has a " + parameter + " of its own");
      return null;
    }
    return value;
  }

  @Override
  protected String location(String url, StoreSettings settings) {
    Endpoint.of(url, settings);
    return url;
  }

  @Override
  protected YcsbShard shard(Target target, String url, String quotedTable) throws StoreException {
    return new YcsbDatabase(
        target, Endpoint.of(url, target.settings()), Schema.ofYcsb(target, quotedTable));
  }
}
