package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Sweeper;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** One Redis server. Work other than requests has connections and time-outs of its own. */
final class RedisStore implements Store {
  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration UPKEEP_TIMEOUT = Duration.ofSeconds(10);
  private static final Pattern NAMESPACE = Pattern.compile("(?!\\w*__)([a-z0-9_]{1,36}):");

  private final Target target;
  private final Endpoint endpoint;
  private final Keys keys;
  private final Records records;
  private final Series series;
  private final Client requests;
  private final Client loads;
  private final Client sweeps;
  private final @Nullable Sweeper sweeper;

  RedisStore(Target target, Endpoint endpoint) {
    this.target = target;
    this.endpoint = endpoint;
    keys = new Keys(target.namespace());
    records = new Records(keys, target.layout());
    series = new Series(keys);
    requests = new Client(endpoint, target.connections(), target.timeout());
    loads = new Client(endpoint, target.connections(), BULK_TIMEOUT);
    sweeps = new Client(endpoint, 1, UPKEEP_TIMEOUT);
    sweeper =
        target.layout().expires() && target.layout().operations().contains(Operation.SCAN)
            ? Sweeper.start(() -> records.sweep(sweeps))
            : null;
  }

  /** Keys come into being as they are written. This finds out early whether they may be. */
  @Override
  public void create() throws StoreException {
    try (Client client = upkeep()) {
      client.send(new CommandArguments(Command.UNLINK).add(keys.unused()));
      if (target.layout().expires()) {
        for (Script script : Script.values()) {
          client.send(script.load());
        }
      }
    }
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    records.write(loads, batch);
  }

  @Override
  public void loadItems(List<Request> batch) throws StoreException {
    series.load(loads, batch);
  }

  @Override
  public void settle() throws StoreException {
    try (Client client = new Client(endpoint, 1, BULK_TIMEOUT)) {
      new ServerState(client).awaitQuietDisk();
    }
  }

  @Override
  public Profile describe() throws StoreException {
    try (Client client = upkeep()) {
      Set<String> passed = RedisRecipe.directives(target.settings()).keySet();
      return new ServerState(client).profile(passed, endpoint.settings(target.timeout()));
    }
  }

  @Override
  public void checkRoom(long count, long bytes) throws StoreException {
    try (Client client = upkeep()) {
      new Room(target, endpoint).check(new ServerState(client).info("memory"), count, bytes);
    }
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    records.read(requests, request, reply);
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    records.scan(requests, request, reply);
  }

  @Override
  public void insert(Request request) throws StoreException {
    upsert(request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    records.write(requests, List.of(request));
  }

  @Override
  public boolean update(Request request) throws StoreException {
    return records.update(requests, request);
  }

  @Override
  public void delete(Request request) throws StoreException {
    records.delete(requests, request.key());
  }

  @Override
  public void append(Request request) throws StoreException {
    series.append(requests, request);
  }

  @Override
  public void range(Request request, Reply reply) throws StoreException {
    series.range(requests, request, reply);
  }

  @Override
  public void increment(Request request) throws StoreException {
    byte[] counter = keys.counter(request.key());
    requests.send(new CommandArguments(Command.INCRBY).add(counter).add(request.amount()));
  }

  @Override
  public long total(Request request) throws StoreException {
    Object reply =
        requests.send(new CommandArguments(Command.GET).add(keys.counter(request.key())));
    return reply == null ? 0 : Long.parseLong(text(reply));
  }

  @Override
  public Optional<String> readNote() throws StoreException {
    Object reply = loads.send(new CommandArguments(Command.GET).add(keys.note()));
    return Optional.ofNullable(reply).map(RedisStore::text);
  }

  @Override
  public void writeNote(String note) throws StoreException {
    loads.send(new CommandArguments(Command.SET).add(keys.note()).add(note));
  }

  @Override
  public Set<String> namespaces() throws StoreException {
    Set<String> found = new TreeSet<>();
    try (Client client = upkeep()) {
      eachPage(
          client,
          "storebench_*:*",
          page ->
              page.stream()
                  .map(key -> NAMESPACE.matcher(text(key)))
                  .filter(Matcher::lookingAt)
                  .forEach(name -> found.add(name.group(1))));
    }
    return found;
  }

  /** The note goes first, so that a removal that is cut short leaves none that claims the data. */
  @Override
  public void remove() throws StoreException {
    try (Client client = upkeep()) {
      client.send(new CommandArguments(Command.UNLINK).add(keys.note()));
      eachPage(
          client,
          keys.pattern(),
          page -> client.send(new CommandArguments(Command.UNLINK).addObjects(page)));
    }
  }

  @Override
  public void close() {
    if (sweeper != null) {
      sweeper.close();
    }
    requests.close();
    loads.close();
    sweeps.close();
  }

  private Client upkeep() {
    return new Client(endpoint, 1, UPKEEP_TIMEOUT);
  }

  private interface PageReader {
    void read(List<?> keys) throws StoreException;
  }

  private static void eachPage(Client client, String pattern, PageReader reader)
      throws StoreException {
    String cursor = "0";
    do {
      CommandArguments scan =
          new CommandArguments(Command.SCAN).addObjects(cursor, "MATCH", pattern, "COUNT", 1000);
      List<?> reply = (List<?>) requireNonNull(client.send(scan));
      cursor = text(reply.get(0));
      List<?> page = (List<?>) reply.get(1);
      if (!page.isEmpty()) {
        reader.read(page);
      }
    } while (!cursor.equals("0"));
  }

  private static String text(Object reply) {
    return new String((byte[]) reply, UTF_8);
  }
}
