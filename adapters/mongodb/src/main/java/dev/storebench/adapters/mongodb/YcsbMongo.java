package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.api.YcsbProperties;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** YCSB's bindings {@code mongodb} and {@code mongodb-async}, which store the same documents. */
final class YcsbMongo implements YcsbBinding {
  private static final String URL = "mongodb.url";
  private static final String UPSERT = "mongodb.upsert";
  private static final String WRITE_CONCERN = "mongodb.writeConcern";
  private static final String READ_PREFERENCE = "mongodb.readPreference";
  private static final String CONNECTIONS = "mongodb.maxconnections";
  private static final String WAITERS = "mongodb.threadsAllowedToBlockForConnectionMultiplier";
  private static final List<String> BATCH_SIZES = List.of("batchsize", "mongodb.batchsize");
  private static final String USUAL_URL = "mongodb://localhost:27017/ycsb?w=1";

  private static final Map<String, String> CONCERNS =
      new TreeMap<>(
          Map.of(
              "errors_ignored", "w=0",
              "unacknowledged", "w=0",
              "acknowledged", "w=1",
              "journaled", "journal=true",
              "replica_acknowledged", "w=2",
              "majority", "w=majority"));
  private static final Map<String, String> PREFERENCES =
      new TreeMap<>(
          Map.of(
              "primary", "readPreference=primary",
              "primary_preferred", "readPreference=primaryPreferred",
              "secondary", "readPreference=secondary",
              "secondary_preferred", "readPreference=secondaryPreferred",
              "nearest", "readPreference=nearest"));

  @Override
  public List<String> names() {
    return List.of("mongodb", "mongodb-async");
  }

  @Override
  public Set<String> properties() {
    Set<String> names = new TreeSet<>(BATCH_SIZES);
    names.addAll(List.of(URL, UPSERT, WRITE_CONCERN, READ_PREFERENCE, CONNECTIONS, WAITERS));
    return names;
  }

  @Override
  public Access read(Map<String, String> properties) {
    YcsbProperties given = new YcsbProperties(properties);
    String url = checked(URL, given.text(URL).orElse(USUAL_URL));
    url =
        extended(
            url, given, CONNECTIONS, given.number(CONNECTIONS, 1).map(n -> "maxPoolSize=" + n));
    url =
        extended(
            url,
            given,
            WRITE_CONCERN,
            given.choice(WRITE_CONCERN, CONCERNS.keySet()).map(CONCERNS::get));
    url =
        extended(
            url,
            given,
            READ_PREFERENCE,
            given.choice(READ_PREFERENCE, PREFERENCES.keySet()).map(PREFERENCES::get));
    given.flag(UPSERT, false);
    if (given.number(WAITERS, 0).isPresent()) {
      given.ignore(WAITERS, "today's driver does not limit the threads that wait");
    }
    for (String name : BATCH_SIZES) {
      if (given.number(name, 1).orElse(1) > 1) {
        given.ignore(name, "each insert is sent by itself, before it counts as done");
      }
    }
    for (String name :
        List.of("timeoutMS", "socketTimeoutMS", "waitQueueTimeoutMS", "wtimeoutMS")) {
      if (option(url, name).isPresent()) {
        given.ignore(name + " in " + URL, "storebench's own time-out bounds each request");
      }
    }
    if (option(url, "compressors").filter(names -> !names.equals("zlib")).isPresent()) {
      given.warn("Of the compressors in " + URL + ", only zlib can be used.");
    }
    return new Access(settings(url), url, given.warnings());
  }

  @Override
  public Store open(Target target, String table, Map<String, String> properties)
      throws StoreException {
    if (table.isEmpty() || table.matches("(?s)system\\..*|.*[$\\x00].*")) {
      throw StoreException.failed(
          "refused", "a collection's name cannot be empty, hold $ or start with \"system.\"", null);
    }
    int connections =
        option(target.location(), "maxPoolSize")
            .map(Integer::valueOf)
            .filter(most -> most > 0)
            .orElse(target.connections());
    Store store =
        MongoAdapter.open(
            target.in(table).with(Math.min(connections, target.connections()), target.timeout()),
            Endpoint.resolved(target.location(), target.settings()).asYcsb());
    return new YcsbCollection(store, new YcsbProperties(properties).flag(UPSERT, false));
  }

  /** As in YCSB, an option that the URL has already wins over its property. */
  private static String extended(
      String url, YcsbProperties given, String property, Optional<String> addition) {
    if (addition.isEmpty()) {
      return url;
    }
    String[] sides = addition.get().split("=", 2);
    Optional<String> own = option(url, sides[0]);
    if (own.isEmpty()) {
      return checked(property, url + (url.contains("?") ? "&" : "?") + addition.get());
    }
    if (!own.get().equalsIgnoreCase(sides[1])) {
      given.ignore(
          property,
          "as in YCSB, %s=%s in %s or its default wins".formatted(sides[0], own.get(), URL));
    }
    return url;
  }

  private static Optional<String> option(String url, String name) {
    return Pattern.compile("(?i)[?&;]" + name + "=([^&;]*)")
        .matcher(url)
        .results()
        .map(found -> found.group(1))
        .reduce((earlier, later) -> later);
  }

  private static String checked(String property, String url) {
    YcsbProperties.blaming(property, () -> Endpoint.offline(url, settings(url)));
    return url;
  }

  private static StoreSettings settings(String url) {
    return StoreSettings.of("mongodb").at(url, null, null).withDurability(Durability.ASYNC);
  }
}
