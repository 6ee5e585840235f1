package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.YcsbStore;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/**
 * A hash under each bare key, and a sorted set of all keys by their Java hash codes. Inserts and
 * scans take as many round trips as YCSB's, so that their times compare.
 */
final class YcsbHashes implements YcsbStore {
  private static final String INDEX = "_indices";
  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(60);

  private final Target target;
  private final Endpoint endpoint;
  private final Directory directory;
  private final Route requests;
  private final Route loads;
  private final Census census;
  private final Records hashes;

  static Store open(Target target) throws StoreException {
    Endpoint endpoint = Endpoint.of(target.location(), target.settings());
    Directory directory = Directory.open(Url.parse(target.location()), endpoint);
    try (Router router = new Router(directory, endpoint, 1, RedisAdapter.REACH_TIMEOUT)) {
      // Refused without the password, and if another program has the index's name.
      Route.direct(router).read(new CommandArguments(Command.ZCARD).add(INDEX));
      return new YcsbHashes(target, endpoint, directory);
    } catch (StoreException e) {
      directory.close();
      throw e;
    }
  }

  private YcsbHashes(Target target, Endpoint endpoint, Directory directory) {
    this.target = target;
    this.endpoint = endpoint;
    this.directory = directory;
    requests =
        Route.direct(new Router(directory, endpoint, target.connections(), target.timeout()));
    loads = Route.direct(new Router(directory, endpoint, target.connections(), BULK_TIMEOUT));
    census = new Census(directory, endpoint, true);
    hashes = new Records(new Keys(target.namespace()), target.layout(), false);
  }

  /** Keys come into being as they are written. */
  @Override
  public void create() {}

  @Override
  public void connect() throws StoreException {
    requests.router().connectAll();
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    loads.write(
        batch.stream().flatMap(request -> Stream.of(set(request), index(request))).toList(),
        System.nanoTime());
  }

  @Override
  public Profile describe() throws StoreException {
    return new Copies(directory, endpoint)
        .weakest(Set.of(), 0, endpoint.settings(target.timeout()));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    fetch(request.key().toArray(), request.readFields(), reply, System.nanoTime());
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    long start = System.nanoTime();
    CommandArguments range =
        new CommandArguments(Command.ZRANGEBYSCORE)
            .addObjects(INDEX, score(request), "+inf", "LIMIT", 0, request.limit());
    for (Object key : (List<?>) requests.read(List.of(range), start).get(0)) {
      requests.router().requireTimeLeft(start);
      fetch((byte[]) key, request.readFields(), reply, start);
    }
  }

  @Override
  public boolean scansInKeyOrder() {
    return false;
  }

  @Override
  public void insert(Request request) throws StoreException {
    upsert(request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    long start = System.nanoTime();
    requests.write(List.of(set(request)), start);
    try {
      requests.write(List.of(index(request)), start);
    } catch (StoreException e) {
      throw Errors.partly(e);
    }
  }

  @Override
  public boolean update(Request request) throws StoreException {
    requests.write(set(request));
    return true;
  }

  @Override
  public void delete(Request request) throws StoreException {
    byte[] key = request.key().toArray();
    requests.write(
        List.of(
            new CommandArguments(Command.DEL).add(key),
            new CommandArguments(Command.ZREM).add(INDEX).add(key)),
        System.nanoTime());
  }

  @Override
  public List<Usage> usage() {
    return census.take();
  }

  @Override
  public boolean overlapsRequests() {
    return requests.router().sharded();
  }

  @Override
  public void close() {
    requests.router().close();
    loads.router().close();
    census.close();
    directory.close();
  }

  private void fetch(byte[] key, Fields fields, Reply reply, long startNanos)
      throws StoreException {
    Object answer = requests.read(List.of(hashes.get(key, fields)), startNanos).get(0);
    hashes.reply(key, key.length, fields, answer, reply);
  }

  private CommandArguments set(Request request) {
    return hashes.withFields(
        new CommandArguments(Command.HMSET).add(request.key().toArray()), request);
  }

  private static CommandArguments index(Request request) {
    return new CommandArguments(Command.ZADD)
        .add(INDEX)
        .add(score(request))
        .add(request.key().toArray());
  }

  private static int score(Request request) {
    return request.key().toString().hashCode();
  }
}
