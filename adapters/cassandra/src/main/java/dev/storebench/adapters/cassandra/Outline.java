package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.StatementException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does, and to what. The rest of its grammar is the server's to judge.
 *
 * @param names the tables, types and the like that belong to a keyspace
 * @param conditional whether it is a lightweight transaction
 * @param unlogged whether it may write to several partitions without a batch log
 * @param aggregates whether it may sum up rows. Any function that is not known may do so
 */
record Outline(
    Verb verb, List<Name> names, boolean conditional, boolean unlogged, boolean aggregates) {
  /** Words that may stand before a bracket in a selection, and work on one row. */
  private static final Pattern OF_ONE_ROW =
      Pattern.compile(
          "select|json|distinct|cast|token|ttl|(max)?writetime"
              + "|to_?(json|date|timestamp|unix_?timestamp)|similarity_\\w+");

  enum Verb {
    SELECT,
    /** An INSERT, UPDATE or DELETE. */
    WRITE,
    LOGGED_BATCH,
    /** An unlogged batch, or one of counters. */
    LOOSE_BATCH,
    /** It changes or empties a table or the like. */
    SCHEMA
  }

  record Name(@Nullable Token keyspace, Token object) {}

  /** Refuses a statement that is about anything but a keyspace's contents. */
  static Outline of(List<Token> tokens) {
    Token first = tokens.get(0);
    if (first.is("CREATE", "ALTER", "DROP")) {
      return new Outline(Verb.SCHEMA, defined(tokens), false, false, false);
    }
    if (first.is("TRUNCATE")) {
      int at = at(tokens, 1).is("TABLE", "COLUMNFAMILY") ? 2 : 1;
      return new Outline(Verb.SCHEMA, List.of(name(tokens, at)), false, false, false);
    }
    Verb verb;
    if (first.is("SELECT")) {
      verb = Verb.SELECT;
    } else if (first.is("INSERT", "UPDATE", "DELETE")) {
      verb = Verb.WRITE;
    } else if (first.is("BEGIN")) {
      verb = at(tokens, 1).is("BATCH") ? Verb.LOGGED_BATCH : Verb.LOOSE_BATCH;
    } else {
      throw refused(tokens, 0);
    }
    // These words are reserved, so no column has their name.
    return new Outline(
        verb,
        namesAfter(tokens, "FROM", "INTO", "UPDATE"),
        tokens.stream().anyMatch(token -> token.is("IF")),
        verb == Verb.LOOSE_BATCH
            || (verb == Verb.WRITE && tokens.stream().anyMatch(token -> token.is("IN"))),
        verb == Verb.SELECT && sumsUp(tokens));
  }

  private static boolean sumsUp(List<Token> tokens) {
    boolean selection = true;
    for (int at = 1; at < tokens.size(); at++) {
      Token before = tokens.get(at - 1);
      Token token = tokens.get(at);
      selection &= !token.is("FROM");
      boolean call = selection && token.is("(") && before.isName();
      if ((call && !OF_ONE_ROW.matcher(before.meaning()).matches())
          || (before.is("GROUP") && token.is("BY"))) {
        return true;
      }
    }
    return false;
  }

  private static List<Name> defined(List<Token> tokens) {
    int kind = 1;
    while (at(tokens, kind).is("OR", "REPLACE", "CUSTOM", "MATERIALIZED")) {
      kind++;
    }
    if (!tokens
        .get(kind)
        .is("TABLE", "COLUMNFAMILY", "TYPE", "INDEX", "VIEW", "FUNCTION", "AGGREGATE")) {
      throw refused(tokens, kind);
    }
    if (tokens.get(0).is("CREATE") && tokens.get(kind).is("INDEX")) {
      return namesAfter(tokens, "ON");
    }
    int at = kind + 1;
    if (at(tokens, at).is("IF")) {
      at += at(tokens, at + 1).is("NOT") ? 3 : 2;
    }
    List<Name> names = new ArrayList<>(List.of(name(tokens, at)));
    if (tokens.get(0).is("CREATE") && tokens.get(kind).is("VIEW")) {
      names.addAll(namesAfter(tokens, "FROM"));
    }
    return names;
  }

  private static List<Name> namesAfter(List<Token> tokens, String... words) {
    List<Name> names =
        IntStream.range(0, tokens.size())
            .filter(at -> tokens.get(at).is(words))
            .mapToObj(at -> name(tokens, at + 1))
            .toList();
    if (names.isEmpty()) {
      throw new StatementException(tokens.get(0).line(), "the statement names no table");
    }
    return names;
  }

  private static Name name(List<Token> tokens, int at) {
    boolean qualified = at + 1 < tokens.size() && tokens.get(at + 1).is(".");
    Token first = at(tokens, at);
    Token object = qualified ? at(tokens, at + 2) : first;
    if (!first.isName() || !object.isName()) {
      throw new StatementException(
          first.line(),
          "a name must follow %s; a parameter or a value cannot stand there"
              .formatted(tokens.get(at - 1).text()));
    }
    return new Name(qualified ? first : null, object);
  }

  private static Token at(List<Token> tokens, int at) {
    if (at >= tokens.size()) {
      Token last = tokens.get(tokens.size() - 1);
      throw new StatementException(last.line(), "the statement ends too soon, at " + last.text());
    }
    return tokens.get(at);
  }

  private static StatementException refused(List<Token> tokens, int at) {
    Token word = tokens.get(at);
    String start = at == 0 ? word.text() : tokens.get(0).text() + " " + word.text();
    String instead =
        word.is("USE", "KEYSPACE", "SCHEMA")
            ? "storebench chooses the keyspace, and the store's \"replicas\" its replication;"
                + " remove this statement"
            : "write SELECT, INSERT, UPDATE, DELETE, BEGIN BATCH or TRUNCATE, or CREATE, ALTER or"
                + " DROP of a table, type, index, view, function or aggregate";
    return new StatementException(word.line(), start + " is refused: " + instead);
  }
}
