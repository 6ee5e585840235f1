package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Bytes;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** One Redis server. Work other than requests has connections and time-outs of its own. */
final class RedisStore implements Store {
  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration UPKEEP_TIMEOUT = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Schema schema;
  private final Set<String> passed;
  private final Client requests;
  private final Client loads;

  RedisStore(Target target, Endpoint endpoint) {
    this.endpoint = endpoint;
    passed = RedisRecipe.directives(target.settings()).keySet();
    schema = new Schema(target.namespace(), target.layout());
    requests = new Client(endpoint, target.connections(), target.timeout());
    loads = new Client(endpoint, target.connections(), BULK_TIMEOUT);
  }

  /** Keys come into being as they are written. */
  @Override
  public void create() {}

  @Override
  public void load(List<Request> batch) throws StoreException {
    loads.send(schema.write(batch), System.nanoTime());
  }

  @Override
  public void settle() throws StoreException {
    try (Client client = new Client(endpoint, 1, BULK_TIMEOUT)) {
      new ServerState(client).awaitQuietDisk();
    }
  }

  @Override
  public Profile describe() throws StoreException {
    try (Client client = new Client(endpoint, 1, UPKEEP_TIMEOUT)) {
      return new ServerState(client).profile(passed, endpoint.settings());
    }
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    Bytes key = request.key();
    Object answer = requests.send(schema.get(key.array(), key.length(), request.readFields()));
    schema.reply(key.array(), key.length(), request.readFields(), answer, reply);
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    if (!schema.indexed()) {
      throw StoreException.failed("refused", "the layout has no scans, so no index is kept", null);
    }
    long start = System.nanoTime();
    List<?> keys = (List<?>) requests.send(List.of(schema.range(request)), start).get(0);
    if (keys.isEmpty()) {
      return;
    }
    List<CommandArguments> gets = new ArrayList<>(keys.size());
    for (Object each : keys) {
      byte[] key = (byte[]) each;
      gets.add(schema.get(key, key.length, request.readFields()));
    }
    List<Object> answers = requests.send(gets, start);
    for (int i = 0; i < keys.size(); i++) {
      byte[] key = (byte[]) keys.get(i);
      schema.reply(key, key.length, request.readFields(), answers.get(i), reply);
    }
  }

  @Override
  public void insert(Request request) throws StoreException {
    upsert(request);
  }

  @Override
  public void upsert(Request request) throws StoreException {
    requests.send(schema.write(List.of(request)), System.nanoTime());
  }

  /** HSET writes in any case. That it had to add a field shows that the record was not there. */
  @Override
  public boolean update(Request request) throws StoreException {
    return requests.send(schema.set(request)) instanceof Long added && added == 0;
  }

  @Override
  public void delete(Request request) throws StoreException {
    requests.send(schema.delete(request), System.nanoTime());
  }

  @Override
  public void remove() throws StoreException {
    try (Client client = new Client(endpoint, 1, UPKEEP_TIMEOUT)) {
      String cursor = "0";
      do {
        List<?> page = (List<?>) requireNonNull(client.send(schema.ownKeys(cursor)));
        cursor = new String((byte[]) page.get(0), UTF_8);
        List<?> keys = (List<?>) page.get(1);
        if (!keys.isEmpty()) {
          client.send(new CommandArguments(Command.UNLINK).addObjects(keys));
        }
      } while (!cursor.equals("0"));
    }
  }

  @Override
  public void close() {
    requests.close();
    loads.close();
  }
}
