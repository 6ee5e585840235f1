package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A user's statement as it is sent: with markers for parameters, and a keyspace before each name.
 * The session thus needs no keyspace, and is the one that portable requests use.
 */
record Translation(String cql, List<Marker> markers, Outline outline) {
  /** A marker's value, and what the user wrote in its place. */
  record Marker(String written, Literal.Term term) {}

  /**
   * Refuses what the scope does not allow.
   *
   * @param keyspace for names that have none; null if the URL of existing data names none
   */
  static Translation of(Statement statement, @Nullable String keyspace, Scope scope)
      throws StoreException {
    String text = statement.text();
    List<Token> tokens = Lexer.tokens(text);
    Outline outline = Outline.of(tokens);
    Set<Token> unqualified = unqualified(outline, keyspace, scope);
    StringBuilder cql = new StringBuilder();
    List<Marker> markers = new ArrayList<>();
    int copied = 0;
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      cql.append(text, copied, token.start());
      Literal literal = new Literal(tokens, at, statement.parameters());
      Literal.Term term = mayBeMarker(tokens, at) ? literal.read() : null;
      if (term != null) {
        at = literal.last();
        markers.add(new Marker(text.substring(token.start(), tokens.get(at).end()), term));
        cql.append('?');
      } else if (keyspace != null && unqualified.contains(token)) {
        cql.append(Cql.identifier(keyspace)).append('.').append(token.text());
      } else {
        cql.append(token.text());
      }
      copied = tokens.get(at).end();
    }
    return new Translation(cql.toString(), List.copyOf(markers), outline);
  }

  /** After a column's name, a square bracket picks an element and starts no list. */
  private static boolean mayBeMarker(List<Token> tokens, int at) {
    Token token = tokens.get(at);
    return token.kind() == Token.Kind.PARAMETER
        || token.is("{")
        || (token.is("[")
            && (!tokens.get(at - 1).isName() || tokens.get(at - 1).is("CONTAINS", "OF")));
  }

  private static Set<Token> unqualified(Outline outline, @Nullable String keyspace, Scope scope)
      throws StoreException {
    boolean writes = outline.verb() != Outline.Verb.SELECT;
    if (writes && scope == Scope.EXISTING_READ_ONLY) {
      throw Errors.refused("existing data is read-only; write a SELECT, or set allow-writes");
    }
    Set<Token> unqualified = new HashSet<>();
    for (Outline.Name name : outline.names()) {
      Token named = name.keyspace();
      String object = name.object().text();
      if (named == null && keyspace == null) {
        throw Errors.refused(
            "%1$s has no keyspace; name one in the url, or write KEYSPACE.%1$s".formatted(object));
      } else if (named == null) {
        unqualified.add(name.object());
      } else if (writes && !scope.existing() && !named.meaning().equals(keyspace)) {
        throw Errors.refused(
            "%1$s.%2$s is outside storebench's own keyspace; write %2$s alone"
                .formatted(named.text(), object));
      }
    }
    return unqualified;
  }
}
