package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** How a store quotes and comments, which decides where statements end and parameters stand. */
public enum Dialect {
  SQLITE("'[^']*+(?:''[^']*+)*+'", "\"[^\"]*+(?:\"\"[^\"]*+)*+\"|`[^`]*+`|\\[[^]]*+]", "['\"`\\[]"),
  POSTGRES(
      "'[^']*+(?:''[^']*+)*+'|[eE]'(?:[^'\\\\]++|''|\\\\.)*+'|(\\$(?:[\\p{L}_][\\p{L}\\w]*+)?\\$).*?\\1",
      "\"[^\"]*+(?:\"\"[^\"]*+)*+\"",
      "[eE]?'|\"|\\$(?:[\\p{L}_][\\p{L}\\w]*+)?\\$");

  final Pattern text;
  final Pattern quotedName;
  final Pattern openingQuote;

  Dialect(String text, String quotedName, String openingQuote) {
    this.text = Pattern.compile(text, Pattern.DOTALL);
    this.quotedName = Pattern.compile(quotedName);
    this.openingQuote = Pattern.compile(openingQuote);
  }

  /**
   * The statements of a script, without the comments between them and without empty ones.
   *
   * @throws StatementException if a quote, comment or bracket stays open, or a parameter is not
   *     written as {@code :name}
   */
  public List<Parsed> split(String script) {
    List<Parsed> statements = new ArrayList<>();
    List<Token> tokens = new ArrayList<>();
    boolean body = false;
    int depth = 0;
    for (Token token : new Lexer(this, script).tokens()) {
      if (token.is(";") && depth == 0 && (!body || endsBody(tokens))) {
        if (!tokens.isEmpty()) {
          statements.add(new Parsed(this, script, tokens));
        }
        tokens.clear();
        body = false;
      } else {
        tokens.add(token);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        body |= depth == 0 && startsBody(tokens);
      }
    }
    if (body && !endsBody(tokens)) {
      throw new StatementException(
          tokens.get(0).line(), "this statement's BEGIN has no end; close it with '; END'");
    }
    if (!tokens.isEmpty()) {
      statements.add(new Parsed(this, script, tokens));
    }
    return statements;
  }

  /** Parses again what {@link #split} gave. */
  public Parsed parse(Statement statement) {
    return split(statement.text()).get(0);
  }

  /** The body of a trigger or function has semicolons of its own. */
  private boolean startsBody(List<Token> tokens) {
    int last = tokens.size() - 1;
    if (last < 2 || !tokens.get(0).is("CREATE")) {
      return false;
    }
    return this == POSTGRES
        ? tokens.get(last - 1).is("BEGIN") && tokens.get(last).is("ATOMIC")
        : tokens.get(last).is("BEGIN")
            && (tokens.get(1).is("TRIGGER") || tokens.get(2).is("TRIGGER"));
  }

  /** The END of a CASE follows no semicolon. */
  private static boolean endsBody(List<Token> tokens) {
    int last = tokens.size() - 1;
    return tokens.get(last).is("END") && tokens.get(last - 1).is(";");
  }
}
