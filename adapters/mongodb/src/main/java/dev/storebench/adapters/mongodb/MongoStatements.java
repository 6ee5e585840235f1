package dev.storebench.adapters.mongodb;

import static java.util.Objects.requireNonNullElse;

import com.mongodb.MongoCommandException;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.TransactionOptions;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.MongoIterable;
import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Sends each statement as one command, to the namespace's collections or to the user's own. */
final class MongoStatements implements Statements {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final Duration LONG_PATIENCE = Duration.ofHours(1);
  private static final int INVALID_LENGTH = 16;

  private final Map<String, Command> commands = new ConcurrentHashMap<>();
  private final Target target;
  private final Client client;
  private final Namespace namespace;
  private final Scope scope;
  private final String prefix;
  private final MongoDatabase requests;
  private final MongoDatabase patient;
  private final BsonDocument writeConcern;
  private final TransactionOptions transactions;

  MongoStatements(Target target, Client client, Namespace namespace) {
    this.target = target;
    this.client = client;
    this.namespace = namespace;
    scope = target.layout().statements();
    prefix = scope.existing() ? "" : target.namespace() + Namespace.OWN;
    requests = client.database();
    patient = client.database(PATIENCE);
    writeConcern = client.writeConcern().asDocument();
    transactions =
        TransactionOptions.builder()
            .readPreference(ReadPreference.primary())
            .readConcern(forTransactions(requests.getReadConcern()))
            .writeConcern(client.writeConcern())
            .build();
  }

  /** The nearest of the levels that a transaction may have. */
  private static ReadConcern forTransactions(ReadConcern asked) {
    if (asked.equals(ReadConcern.LINEARIZABLE)) {
      return ReadConcern.SNAPSHOT;
    }
    return asked.equals(ReadConcern.AVAILABLE) ? ReadConcern.LOCAL : asked;
  }

  @Override
  public void setUp(Statement statement) throws StoreException {
    Command command = command(statement);
    send(command, fill(command, List.of()), client.database(LONG_PATIENCE), null);
    if (!scope.existing()) {
      namespace.awaitMembers(target.settings());
    }
  }

  @Override
  public void check(Bound sample) throws StoreException {
    Command command = command(sample.statement());
    BsonDocument filled = fill(command, sample.values());
    if (scope.existing()) {
      checkPresent(command);
    }
    // The server stops at a null where it wants a list or a number, and says no more.
    if (sample.values().stream().anyMatch(Objects::isNull)) {
      return;
    }
    Verb verb = command.verb();
    if (verb == Verb.INSERT) {
      checkInsert(filled);
    } else if (verb.list != null
        && filled.get(verb.list) instanceof BsonArray writes
        && writes.size() != 1) {
      // The server explains one write at a time.
      for (BsonValue write : writes) {
        explain(filled.append(verb.list, new BsonArray(List.of(write))));
      }
    } else if (verb.effect != Verb.Effect.DEFINES) {
      explain(filled);
      if (Cursors.serves(verb)) {
        cursor(verb, filled, patient, null);
      }
    }
  }

  /** A read of a misspelt collection would quickly find nothing, and a write would make it. */
  private void checkPresent(Command command) throws StoreException {
    List<String> present = namespace.collections(PATIENCE);
    for (String collection : command.collections()) {
      if (!present.contains(collection)) {
        throw refused(
            client
                + " has no collection \""
                + collection
                + "\" in the database \""
                + patient.getName()
                + "\"; the URL names the database, as in mongodb://host/shop");
      }
    }
  }

  private void explain(BsonDocument filled) throws StoreException {
    BsonDocument explain =
        new BsonDocument("explain", filled).append("verbosity", new BsonString("queryPlanner"));
    client.call(() -> patient.runCommand(explain, BsonDocument.class));
  }

  /** An insert has no explain. Without documents it is refused as empty once all else is right. */
  private void checkInsert(BsonDocument filled) throws StoreException {
    if (!(filled.put("documents", new BsonArray()) instanceof BsonArray documents)
        || !documents.stream().allMatch(BsonValue::isDocument)) {
      throw refused("insert needs an array of documents, as in documents: [{_id: :id}]");
    }
    try {
      client.call(() -> patient.runCommand(filled, BsonDocument.class));
    } catch (StoreException e) {
      if (!(e.getCause() instanceof MongoCommandException cause
          && cause.getCode() == INVALID_LENGTH)) {
        throw e;
      }
    }
  }

  @Override
  public void load(List<Bound> batch) throws StoreException {
    Bulk bulk = new Bulk();
    for (Bound bound : batch) {
      Command command = command(bound.statement());
      bulk.add(command, fill(command, bound.values()));
    }
    boolean wrote = false;
    for (Bulk.Run run : bulk.runs()) {
      try {
        send(run.command, run.document(), patient, null);
      } catch (StoreException e) {
        throw wrote ? cutShort(e) : e;
      }
      wrote |= run.command.writes();
    }
  }

  @Override
  public Rows run(Bound bound) throws StoreException {
    Command command = command(bound.statement());
    MongoDatabase database = requests;
    if (command.readConcern() != null) {
      database = database.withReadConcern(command.readConcern());
    }
    if (command.readPreference() != null) {
      database = database.withReadPreference(command.readPreference());
    }
    return send(command, fill(command, bound.values()), database, null);
  }

  /**
   * Local on the primary, whatever the statement says: a majority read can miss a write with w:1.
   */
  @Override
  public Rows runStrongest(Bound bound) throws StoreException {
    Command command = command(bound.statement());
    return send(command, fill(command, bound.values()), patient, null);
  }

  /** The driver has no pipelining, so each waits for the one before. */
  @Override
  public List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException {
    if (atomic) {
      throw refused("MongoDB runs a transaction statement by statement");
    }
    List<Rows> answers = new ArrayList<>(batch.size());
    boolean wrote = false;
    for (Bound bound : batch) {
      try {
        answers.add(run(bound));
      } catch (StoreException e) {
        throw wrote ? cutShort(e) : e;
      }
      wrote |= bound.statement().writes();
    }
    return answers;
  }

  /** Closing the session aborts a transaction that was not committed. */
  @Override
  public Rows transaction(boolean writes, Dialogue dialogue) throws StoreException {
    try (ClientSession session = client.startSession()) {
      session.startTransaction(transactions);
      Rows answer;
      try {
        answer = dialogue.with(bound -> runIn(session, bound));
      } catch (StoreException e) {
        // Whatever became of the statement, no commit follows it.
        throw StoreException.failed(e.errorClass(), e.getMessage(), e.getCause());
      }
      client.run(session::commitTransaction);
      return answer;
    }
  }

  private Rows runIn(ClientSession session, Bound bound) throws StoreException {
    Command command = command(bound.statement());
    if (command.hasOwnConcerns()) {
      throw refused(
          "a statement in a transaction takes no writeConcern, readConcern or $readPreference;"
              + " set the store's acknowledge and read-from instead");
    }
    return send(command, fill(command, bound.values()), requests, session);
  }

  /** The session is that of a transaction, whose concerns stand for those of its commands. */
  private Rows send(
      Command command, BsonDocument filled, MongoDatabase database, @Nullable ClientSession session)
      throws StoreException {
    Verb verb = command.verb();
    if (verb.list != null
        && filled.get(verb.list) instanceof BsonArray writes
        && writes.isEmpty()) {
      return Rows.NONE;
    }
    if (Cursors.serves(verb) && !command.writes()) {
      MongoIterable<BsonDocument> cursor = cursor(verb, filled, database, session);
      return client.call(() -> Values.rows(cursor.into(new ArrayList<BsonDocument>())));
    }
    if (session != null) {
      return client.call(
          () ->
              Replies.rows(
                  verb,
                  database.runCommand(
                      session, filled, ReadPreference.primary(), BsonDocument.class)));
    }
    if (command.writes()) {
      filled.put("writeConcern", writeConcernOf(command));
    } else if (!database.getReadConcern().isServerDefault()) {
      filled.put("readConcern", database.getReadConcern().asDocument());
    }
    ReadPreference where =
        command.writes() ? ReadPreference.primary() : database.getReadPreference();
    return client.call(
        () -> Replies.rows(verb, database.runCommand(filled, where, BsonDocument.class)),
        command.writesInSteps(filled));
  }

  /** Sent alone, a statement's {@code wtimeout} or {@code j} would cost it the store's concern. */
  private BsonDocument writeConcernOf(Command command) {
    BsonDocument own = command.writeConcern();
    if (own == null || own.containsKey("w")) {
      return requireNonNullElse(own, writeConcern);
    }
    BsonDocument both = writeConcern.clone();
    both.putAll(own);
    return both;
  }

  private static MongoIterable<BsonDocument> cursor(
      Verb verb, BsonDocument filled, MongoDatabase database, @Nullable ClientSession session)
      throws StoreException {
    try {
      return Cursors.open(verb, filled, database, session);
    } catch (IllegalArgumentException e) {
      throw refused(String.valueOf(e.getMessage()));
    }
  }

  private Command command(Statement statement) throws StoreException {
    Command command = commands.get(statement.text());
    if (command != null) {
      return command;
    }
    command = Command.of(new Parser(statement.text()).documents().get(0));
    if (scope == Scope.EXISTING_READ_ONLY && command.writes()) {
      throw refused("this " + command.verb().key + " writes, and the existing data is read-only");
    }
    if (scope.existing() && command.verb().effect == Verb.Effect.DEFINES) {
      throw refused(command.verb().key + " would change how existing data is laid out");
    }
    commands.put(statement.text(), command);
    return command;
  }

  private BsonDocument fill(Command command, List<@Nullable Object> values) throws StoreException {
    try {
      return command.template().fill(values, prefix);
    } catch (IllegalArgumentException e) {
      throw refused(String.valueOf(e.getMessage()));
    }
  }

  private static StoreException cutShort(StoreException e) {
    return StoreException.unknown(e.errorClass(), e.getMessage(), e.getCause());
  }

  private static StoreException refused(String message) {
    return StoreException.failed("refused", message, null);
  }
}
