package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Support;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.Optional;

/** The store of type {@code redis}. */
public final class RedisAdapter implements Adapter {
  private static final Duration REACH_TIMEOUT = Duration.ofSeconds(4);

  @Override
  public String type() {
    return "redis";
  }

  @Override
  public String description() {
    return "Redis through Jedis: a redis:// or rediss:// URL, or one redis-server started here";
  }

  @Override
  public Kind kind() {
    return Kind.SERVER;
  }

  @Override
  public boolean accepts(String url) {
    return url.strip().matches("(?is)rediss?://.*");
  }

  @Override
  public void check(StoreSettings settings) {
    String url = settings.url();
    if (url != null && !settings.server().isEmpty()) {
      throw new SettingException(
          "server", "storebench never reconfigures a server given by url; remove this key");
    }
    if (url == null && (settings.user() != null || settings.password() != null)) {
      throw new SettingException(
          settings.user() != null ? "user" : "password",
          "a Redis that storebench starts has no accounts; remove this key or give a url");
    }
    if (url == null && settings.tls() != null) {
      throw new SettingException(
          "tls", "a Redis that storebench starts has no TLS; remove this key or give a url");
    }
    RedisRecipe.directives(settings);
    Endpoint.of(url != null ? url : "redis://127.0.0.1", settings);
  }

  @Override
  public Support support(Operation operation) {
    return operation == Operation.SCAN
        ? new Support.Emulated(
            "Redis has no ordered scan. A sorted set holds the keys: a scan takes two round trips,"
                + " and each insert, upsert and delete sends a second command. With a ttl, a second sorted set holds the deadlines, and expired keys are swept out of both.")
        : new Support.Native();
  }

  @Override
  public Support expiry() {
    return new Support.Native();
  }

  @Override
  public Optional<Recipe> recipe() {
    return Optional.of(new RedisRecipe());
  }

  @Override
  public Store open(Target target) throws StoreException {
    Endpoint endpoint = Endpoint.of(target.location(), target.settings());
    try (Client client = new Client(endpoint, 1, REACH_TIMEOUT)) {
      client.probe(target.namespace());
    }
    return new RedisStore(target, endpoint);
  }
}
