package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One statement of a script, and its form for JDBC. */
public final class Parsed {
  private static final Pattern QUERY = Pattern.compile("(\\( )*(SELECT|WITH|VALUES|TABLE|SHOW) ");
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?<! \\.| AS) (INTO|UPDATE|DELETE|FOR (KEY )?SHARE) "
              + "| (NEXTVAL|SETVAL|PG_NOTIFY|PG_\\w*ADVISORY\\w*) \\( ");

  private final Statement statement;
  private final String outline;
  private final String jdbc;
  private final List<Integer> slots = new ArrayList<>();

  Parsed(Dialect dialect, String script, List<Token> tokens) {
    Token first = tokens.get(0);
    List<String> parameters = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int end = first.start();
    for (Token token : tokens) {
      text.append(script, end, token.start());
      end = token.end();
      if (token.kind() == Token.Kind.PARAMETER) {
        String name = token.text().substring(1);
        if (!parameters.contains(name)) {
          parameters.add(name);
        }
        slots.add(parameters.indexOf(name));
        // The spaces part it from an operator that has a question mark.
        text.append(" ? ");
      } else {
        // That is how pgJDBC tells the operator from a parameter.
        text.append(dialect == Dialect.POSTGRES && token.is("?") ? "??" : token.text());
      }
    }
    jdbc = text.toString();
    outline = tokens.stream().map(Token::outline).collect(Collectors.joining(" ", "", " "));
    boolean writes = !QUERY.matcher(outline).lookingAt() || CHANGE.matcher(outline).find();
    statement =
        new Statement(script.substring(first.start(), end), first.line(), parameters, writes);
  }

  public Statement statement() {
    return statement;
  }

  /**
   * The statement for patterns to match: words in upper case, a space after each word and sign, and
   * just {@code '} for a literal, {@code "} for a quoted name and {@code :} for a parameter.
   */
  public String outline() {
    return outline;
  }

  /** The text with a question mark in place of each parameter. */
  public String jdbc() {
    return jdbc;
  }

  /** The value for each question mark. */
  public List<@Nullable Object> arguments(Bound bound) {
    List<@Nullable Object> arguments = new ArrayList<>(slots.size());
    for (int slot : slots) {
      arguments.add(bound.values().get(slot));
    }
    return arguments;
  }
}
