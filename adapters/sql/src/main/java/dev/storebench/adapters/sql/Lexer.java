package dev.storebench.adapters.sql;

import dev.storebench.adapters.api.StatementException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts one script into tokens, and drops its spaces and comments. */
final class Lexer {
  private static final Pattern BLANK = Pattern.compile("[\\s\\p{Z}\\uFEFF]++|--[^\\r\\n]*+");
  private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\w][\\p{L}\\p{M}\\w$]*+");
  private static final Pattern PARAMETER =
      Pattern.compile(":[\\p{L}_][\\p{L}\\w]*+(?:\\.[\\p{L}_][\\p{L}\\w]*+)*+");
  private static final Pattern WELL_NAMED = Pattern.compile(":\\w+(?:\\.\\w+){0,2}");
  private static final Pattern SQLITE_PLACEHOLDER = Pattern.compile("\\?\\d*|[@$:]\\w+");
  private static final Pattern POSTGRES_PLACEHOLDER = Pattern.compile("\\$\\d+");
  private static final Pattern SIGN = Pattern.compile("::|.", Pattern.DOTALL);

  private final Dialect dialect;
  private final String script;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Token> brackets = new ArrayDeque<>();
  private int at;
  private int line;

  Lexer(Dialect dialect, String script) {
    this.dialect = dialect;
    this.script = script;
  }

  List<Token> tokens() {
    while (at < script.length()) {
      String blank = script.startsWith("/*", at) ? comment() : ahead(BLANK);
      if (blank != null) {
        pass(blank);
      } else {
        Token token = next();
        pair(token);
        tokens.add(token);
        pass(token.text());
      }
    }
    Token open = brackets.peek();
    if (open != null) {
      throw new StatementException(open.line(), "this " + open.text() + " is never closed");
    }
    return tokens;
  }

  private Token next() {
    String quote = ahead(dialect.openingQuote);
    if (quote != null) {
      return quoted(quote);
    }
    String parameter = ahead(PARAMETER);
    if (parameter != null && !colonSeparates()) {
      if (!WELL_NAMED.matcher(parameter).matches()) {
        throw new StatementException(
            line,
            parameter
                + " is no parameter; write up to three parts of a to z, digits and underscores");
      }
      return token(Token.Kind.PARAMETER, parameter);
    }
    String other = ahead(dialect == Dialect.SQLITE ? SQLITE_PLACEHOLDER : POSTGRES_PLACEHOLDER);
    if (other != null && !isFunctionsArgument()) {
      throw new StatementException(line, "write a parameter as :name, not as " + other);
    }
    String word = ahead(WORD);
    return word != null
        ? token(Token.Kind.WORD, word)
        : token(Token.Kind.SIGN, Objects.requireNonNull(ahead(SIGN)));
  }

  private Token quoted(String quote) {
    String text = ahead(dialect.text);
    if (text != null) {
      return token(Token.Kind.TEXT, text);
    }
    String name = ahead(dialect.quotedName);
    if (name == null) {
      throw new StatementException(line, "the quote " + quote + " that opens here is never closed");
    }
    return token(Token.Kind.QUOTED_NAME, name);
  }

  /** A function that the script makes may call its arguments {@code $1} and so on. */
  private boolean isFunctionsArgument() {
    return dialect == Dialect.POSTGRES
        && tokens.stream().anyMatch(token -> token.is("FUNCTION") || token.is("PROCEDURE"));
  }

  /** As in the slice {@code a[1:n]} and in {@code json_object('k':v)}. */
  private boolean colonSeparates() {
    if (dialect != Dialect.POSTGRES || brackets.isEmpty()) {
      return false;
    }
    Token before = tokens.get(tokens.size() - 1);
    boolean operand = before.kind() != Token.Kind.SIGN || before.is(")") || before.is("]");
    return before.end() == at
        && (before.kind() == Token.Kind.TEXT || (operand && brackets.element().is("[")));
  }

  private void pair(Token token) {
    if (token.is("(") || token.is("[")) {
      brackets.push(token);
    } else if (token.is(")") || token.is("]")) {
      Token open = brackets.poll();
      if (open == null || open.is("(") != token.is(")")) {
        throw new StatementException(line, "this " + token.text() + " closes nothing");
      }
    }
  }

  /** Comments nest in PostgreSQL only. */
  private String comment() {
    Matcher mark = COMMENT_MARK.matcher(script);
    int depth = 1;
    int from = at + 2;
    while (depth > 0) {
      if (!mark.find(from)) {
        throw new StatementException(line, "this comment is never closed; end it with */");
      }
      boolean closes = mark.group().equals("*/");
      boolean counts = closes || dialect == Dialect.POSTGRES;
      depth += closes ? -1 : counts ? 1 : 0;
      from = counts ? mark.end() : mark.start() + 1;
    }
    return script.substring(at, from);
  }

  private @Nullable String ahead(Pattern pattern) {
    Matcher matcher = pattern.matcher(script).region(at, script.length());
    return matcher.lookingAt() ? matcher.group() : null;
  }

  private Token token(Token.Kind kind, String text) {
    return new Token(kind, text, at, line);
  }

  private void pass(String text) {
    at += text.length();
    line += (int) text.chars().filter(each -> each == '\n').count();
  }
}
