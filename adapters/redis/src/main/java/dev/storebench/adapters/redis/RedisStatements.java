package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** Sends the user's own commands by the routes of the portable requests. */
final class RedisStatements implements Statements {
  private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(10);

  private final Target target;
  private final Endpoint endpoint;
  private final Directory directory;
  private final Route requests;
  private final Route loads;
  private final byte[] prefix;
  private final Map<String, Prepared> prepared = new ConcurrentHashMap<>();

  RedisStatements(
      Target target, Endpoint endpoint, Directory directory, Route requests, Route loads) {
    this.target = target;
    this.endpoint = endpoint;
    this.directory = directory;
    this.requests = requests;
    this.loads = loads;
    prefix =
        target.layout().statements().existing() ? new byte[0] : new Keys(target.namespace()).own();
  }

  @Override
  public void setUp(Statement statement) throws StoreException {
    load(List.of(new Bound(statement, List.of())));
  }

  @Override
  public void check(Bound sample) throws StoreException {
    Prepared command = prepare(sample.statement(), loads);
    // A value that is not known yet may decide the number of arguments, the slot and the rights.
    if (sample.values().stream().anyMatch(Objects::isNull)) {
      return;
    }
    Call call = command.call(sample.values());
    if (call != null) {
      queue(call);
    }
  }

  @Override
  public void load(List<Bound> batch) throws StoreException {
    send(loads, batch, false);
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    return send(requests, List.of(bound), false).get(0);
  }

  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    return send(requests.onPrimaries(), List.of(bound), false).get(0);
  }

  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    return send(requests, batch, atomic);
  }

  private List<Rows> send(Route route, List<Bound> batch, boolean atomic) throws StoreException {
    long startNanos = System.nanoTime();
    List<CommandArguments> calls = new ArrayList<>(batch.size());
    Prepared[] sent = new Prepared[batch.size()];
    boolean writes = false;
    boolean mayBreakOff = false;
    for (int i = 0; i < sent.length; i++) {
      Statement statement = batch.get(i).statement();
      Prepared command = prepare(statement, route);
      Call call = command.call(batch.get(i).values());
      if (call != null) {
        calls.add(call);
        sent[i] = command;
        writes |= statement.writes();
        mayBreakOff |= command.mayBreakOff();
      }
    }
    List<Object> replies;
    try {
      replies = route.send(calls, writes, atomic, startNanos);
    } catch (StoreException e) {
      throw mayBreakOff && Errors.mayEndAScript(e) ? Errors.partly(e) : e;
    }
    List<Rows> answers = new ArrayList<>(Collections.nCopies(sent.length, Rows.NONE));
    int next = 0;
    for (int i = 0; i < sent.length; i++) {
      if (sent[i] != null) {
        answers.set(i, sent[i].rows(replies.get(next++)));
      }
    }
    return answers;
  }

  private Prepared prepare(Statement statement, Route route) throws StoreException {
    if (statement.writes() && target.layout().statements() == Scope.EXISTING_READ_ONLY) {
      throw Errors.unsent("this command may write, and the data is read-only; set allow-writes");
    }
    Prepared command = prepared.get(statement.text());
    if (command == null) {
      CommandLine line = LineParser.parse(statement.text(), statement.line());
      try {
        command = new Prepared(line, signature(line, route), prefix, target.timeout());
      } catch (StoreException e) {
        // Whatever became of the question, the statement itself has not left.
        throw StoreException.failed(e.errorClass(), e.getMessage(), e);
      }
      prepared.put(statement.text(), command);
    }
    return command;
  }

  private Signature signature(CommandLine line, Route route) throws StoreException {
    String name = line.name();
    // Before Redis 7, a subcommand has no entry of its own.
    List<?> entries =
        (List<?>) requireNonNull(route.read(keyless("COMMAND", "INFO", name, line.words().get(0))));
    if (entries.get(0) instanceof List<?> info) {
      return Signature.of(name, info);
    }
    if (entries.get(1) instanceof List<?> info && !Signature.of(name, info).runs().isEmpty()) {
      return Signature.of(name, info);
    }
    queue(keyless(line.arguments().stream().map(Argument::outline).toArray(String[]::new)));
    throw Errors.unsent("Redis does not say where '" + name + "' has its keys");
  }

  /**
   * Has the server judge a command's name, arity, slots and permissions. It never runs: it is sent
   * only once MULTI is confirmed, and the connection closes without EXEC.
   */
  private void queue(Call call) throws StoreException {
    HostAndPort primary = directory.map().shardOf(call).primary();
    try (Client client = new Client(endpoint.at(primary), 1, CHECK_TIMEOUT)) {
      client.send(new CommandArguments(Command.MULTI));
      client.send(call);
    }
  }

  private static Call keyless(String... words) {
    return new Call(Stream.of(words).map(word -> word.getBytes(UTF_8)).toList(), -1);
  }
}
