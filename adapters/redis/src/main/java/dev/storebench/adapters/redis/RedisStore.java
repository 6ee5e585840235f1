package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Pipeline;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Replication.ReadFrom;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Sweeper;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** A Redis server or cluster. Work other than requests has connections and time-outs of its own. */
final class RedisStore implements Store {
  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration UPKEEP_TIMEOUT = Duration.ofSeconds(10);
  private static final Pattern NAMESPACE = Pattern.compile("(?!\\w*__)([a-z0-9_]{1,36}):");

  /** What the store and its {@link #strongest} view share. */
  private record Shared(
      Target target,
      Endpoint endpoint,
      Directory directory,
      Route loads,
      Route sweeps,
      Census census,
      Executor trips,
      @Nullable Sweeper sweeper) {}

  private final Shared shared;
  private final Target target;
  private final Keys keys;
  private final Records records;
  private final Series series;
  private final Copies copies;
  private final Route requests;
  private final Route loads;
  private final Statements statements;

  private RedisStore(Shared shared, Records records, Route requests) {
    this.shared = shared;
    this.records = records;
    this.requests = requests;
    target = shared.target();
    loads = shared.loads();
    keys = new Keys(target.namespace());
    series = new Series(keys);
    copies = new Copies(shared.directory(), shared.endpoint());
    statements =
        new RedisStatements(target, shared.endpoint(), shared.directory(), requests, loads);
  }

  /** The store takes over the directory, and closes it. */
  static RedisStore open(Target target, Endpoint endpoint, Directory directory)
      throws StoreException {
    int confirming = new Copies(directory, endpoint).confirmingReplicas(target.settings());
    Router router = new Router(directory, endpoint, target.connections(), target.timeout());
    Route loads = Route.direct(new Router(directory, endpoint, target.connections(), BULK_TIMEOUT));
    Route sweeps = Route.direct(new Router(directory, endpoint, 1, UPKEEP_TIMEOUT));
    Records records = new Records(new Keys(target.namespace()), target.layout(), router.sharded());
    Sweeper sweeper =
        target.layout().expires() && target.layout().operations().contains(Operation.SCAN)
            ? Sweeper.start(() -> records.sweep(sweeps))
            : null;
    Spread spread =
        target.settings().replication().readFrom() == ReadFrom.ANY
            ? new Spread(
                endpoint,
                target.timeout(),
                Placement.near(Url.parse(target.location()), target.settings().zones()))
            : null;
    Census census = new Census(directory, endpoint, target.settings().url() != null);
    return new RedisStore(
        new Shared(target, endpoint, directory, loads, sweeps, census, trips(), sweeper),
        records,
        new Route(router, confirming, spread));
  }

  /** Threads are made only for pipelines to several servers, and end once they are idle. */
  private static Executor trips() {
    return Executors.newCachedThreadPool(
        trip -> {
          Thread thread = new Thread(trip, "redis-pipeline");
          thread.setDaemon(true);
          return thread;
        });
  }

  /** Keys come into being as they are written. This finds out early whether they may be. */
  @Override
  public void create() throws StoreException {
    try (Router router = freshRouter()) {
      Route.direct(router).write(unlink(keys.unused()));
    }
    copies.eachPrimary(
        primary -> {
          if (requests.replicas() > 0) {
            primary.send(new CommandArguments(Command.WAIT).add(0).add(1));
          }
          if (target.layout().expires()) {
            for (Script script : Script.values()) {
              primary.send(script.load());
            }
          }
        });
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
    copies.settle(target.settings());
  }

  @Override
  public Profile describe() throws StoreException {
    Set<String> passed = new TreeSet<>(RedisRecipe.directives(target.settings()).keySet());
    List<Profile.Setting> client = new ArrayList<>(shared.endpoint().settings(target.timeout()));
    if (overlapsRequests() || requests.replicas() > 0) {
      passed.add("min-replicas-to-write");
      client.add(
          new Profile.Setting("client WAIT replicas", Integer.toString(requests.replicas())));
      client.add(
          new Profile.Setting("client reads", requests.spread() == null ? "primary" : "any copy"));
    }
    if (requests.router().sharded()) {
      passed.add("cluster-require-full-coverage");
      client.add(new Profile.Setting("shards", Integer.toString(copies.shards())));
    }
    return copies.weakest(passed, requests.replicas(), client);
  }

  @Override
  public void checkRoom(long count, long bytes) throws StoreException {
    int shards = copies.shards();
    copies.eachPrimary(
        primary ->
            new Room(target, primary.endpoint())
                .check(new ServerState(primary).info("memory"), count, bytes, shards));
  }

  /** Each server has a pool of its own, so requests for a new primary pass those for the old. */
  @Override
  public boolean overlapsRequests() {
    return Url.parse(target.location()).kind() != Url.Kind.SERVER;
  }

  @Override
  public Store strongest() {
    return new RedisStore(shared, records, requests.onPrimaries());
  }

  @Override
  public Statements statements() {
    return statements;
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
  public boolean pipelines(Operation operation) {
    return records.needsOneServer(operation);
  }

  @Override
  public void send(Pipeline pipeline) throws StoreException {
    new Flight(requests, records, shared.trips(), pipeline).run();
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
    requests.write(new CommandArguments(Command.INCRBY).add(counter).add(request.amount()));
  }

  @Override
  public long total(Request request) throws StoreException {
    Object reply =
        requests.read(new CommandArguments(Command.GET).add(keys.counter(request.key())));
    return reply == null ? 0 : Long.parseLong(Replies.text(reply));
  }

  @Override
  public Optional<String> readNote() throws StoreException {
    Object reply = loads.read(new CommandArguments(Command.GET).add(keys.note()));
    return Optional.ofNullable(reply).map(Replies::text);
  }

  @Override
  public void writeNote(String note) throws StoreException {
    loads.write(new CommandArguments(Command.SET).add(keys.note()).add(note));
  }

  @Override
  public Set<String> namespaces() throws StoreException {
    Set<String> found = new TreeSet<>();
    eachPage(
        "storebench_*:*",
        page ->
            page.stream()
                .map(key -> NAMESPACE.matcher(Replies.text(key)))
                .filter(Matcher::lookingAt)
                .forEach(name -> found.add(name.group(1))));
    return found;
  }

  @Override
  public List<Usage> usage() {
    return shared.census().take();
  }

  /** The note goes first, so that a removal that is cut short leaves none that claims the data. */
  @Override
  public void remove() throws StoreException {
    try (Router router = freshRouter()) {
      Route route = Route.direct(router);
      route.write(unlink(keys.note()));
      eachPage(
          keys.pattern(),
          page ->
              route.write(
                  router.sharded()
                      ? page.stream().map(RedisStore::unlink).toList()
                      : List.of(new CommandArguments(Command.UNLINK).addObjects(page)),
                  System.nanoTime()));
    }
  }

  @Override
  public void close() {
    if (shared.sweeper() != null) {
      shared.sweeper().close();
    }
    if (requests.spread() != null) {
      requests.spread().close();
    }
    requests.router().close();
    loads.router().close();
    shared.sweeps().router().close();
    shared.census().close();
    shared.directory().close();
  }

  /** It has no connection that a fault may have broken. */
  private Router freshRouter() {
    return new Router(shared.directory(), shared.endpoint(), 1, UPKEEP_TIMEOUT);
  }

  private static CommandArguments unlink(Object key) {
    return new CommandArguments(Command.UNLINK).add(key);
  }

  private interface PageReader {
    void read(List<?> keys) throws StoreException;
  }

  private void eachPage(String pattern, PageReader reader) throws StoreException {
    copies.eachPrimary(primary -> eachPage(primary, pattern, reader));
  }

  private static void eachPage(Client client, String pattern, PageReader reader)
      throws StoreException {
    String cursor = "0";
    do {
      CommandArguments scan =
          new CommandArguments(Command.SCAN).addObjects(cursor, "MATCH", pattern, "COUNT", 1000);
      List<?> reply = (List<?>) requireNonNull(client.send(scan));
      cursor = Replies.text(reply.get(0));
      List<?> page = (List<?>) reply.get(1);
      if (!page.isEmpty()) {
        reader.read(page);
      }
    } while (!cursor.equals("0"));
  }
}
