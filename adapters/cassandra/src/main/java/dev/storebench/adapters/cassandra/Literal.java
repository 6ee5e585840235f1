package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.cassandra.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A literal of constants and parameters, whose value is put together in the client. Cassandra takes
 * no marker within a collection literal, so the whole of it becomes one marker.
 */
final class Literal {
  /** The value of a marker, from the values of the statement's parameters. */
  interface Term {
    @Nullable Object of(List<@Nullable Object> values);
  }

  private final List<Token> tokens;
  private final List<String> parameters;
  private int at;
  private boolean varies;

  Literal(List<Token> tokens, int start, List<String> parameters) {
    this.tokens = tokens;
    this.parameters = parameters;
    at = start;
  }

  /** Null if it has no parameter, or has what only the server can work out, such as a function. */
  @Nullable Term read() {
    Term term = term();
    return varies ? term : null;
  }

  /** The index of its last token, once it is read. */
  int last() {
    return at - 1;
  }

  private @Nullable Term term() {
    Token token = tokens.get(at++);
    if (token.kind() == Kind.PARAMETER) {
      varies = true;
      int index = parameters.indexOf(token.meaning());
      return values -> values.get(index);
    }
    if (token.is("(", "[", "{")) {
      return collection();
    }
    if (token.is("NULL")) {
      return values -> null;
    }
    if (token.kind() == Kind.CONSTANT && token.text().matches("(?i)0x(..)*")) {
      byte[] bytes = HexFormat.of().parseHex(token.text().substring(2));
      return values -> bytes;
    }
    boolean field = token.isName() && tokens.get(at).is(":");
    if (field
        || token.kind() == Kind.STRING
        || token.kind() == Kind.CONSTANT
        || token.is("TRUE", "FALSE")) {
      // As text, it takes the type of its place.
      String constant = token.meaning();
      return values -> constant;
    }
    return null;
  }

  private @Nullable Term collection() {
    if (tokens.get(at).is("]", "}")) {
      return tokens.get(at++).is("]") ? values -> List.of() : values -> Map.of();
    }
    List<Term> terms = new ArrayList<>();
    StringBuilder separators = new StringBuilder();
    while (true) {
      Term term = term();
      if (term == null) {
        return null;
      }
      terms.add(term);
      Token next = tokens.get(at++);
      if (next.is(")", "]", "}")) {
        break;
      } else if (!next.is(",", ":")) {
        return null;
      }
      separators.append(next.text());
    }
    if (separators.indexOf(":") < 0) {
      return values -> list(terms, values);
    }
    return separators.toString().equals(":" + ",:".repeat(terms.size() / 2 - 1))
        ? values -> map(terms, values)
        : null;
  }

  private static Object list(List<Term> terms, List<@Nullable Object> values) {
    List<@Nullable Object> list = new ArrayList<>(terms.size());
    terms.forEach(term -> list.add(term.of(values)));
    return list;
  }

  private static Object map(List<Term> terms, List<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int key = 0; key < terms.size(); key += 2) {
      map.put(terms.get(key).of(values), terms.get(key + 1).of(values));
    }
    return map;
  }
}
