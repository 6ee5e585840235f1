package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.cassandra.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts CQL into tokens, and leaves out white space and comments. */
final class Lexer {
  private static final int MOST_NESTING = 64;
  private static final int MOST_PARTS = 3;
  private static final Pattern SKIPPED = Pattern.compile("[\\s\\uFEFF]+|(--|//)[^\\r\\n]*");
  private static final Pattern CONSTANT =
      Pattern.compile(
          "(?i)(\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|0x\\p{XDigit}*"
              + "|-?\\d+(\\.\\d+)?(e[+-]?\\d+)?)(?!\\w)");
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Pattern PARAMETER = Pattern.compile(":[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*+");

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Token> open = new ArrayDeque<>();
  private int at;
  private int line;

  static List<Token> tokens(String text) {
    Lexer lexer = new Lexer(text);
    while (lexer.at < text.length()) {
      lexer.step();
    }
    lexer.refuseOpenBracket();
    return lexer.tokens;
  }

  private Lexer(String text) {
    this.text = text;
  }

  private void step() {
    if (endOf(SKIPPED) > at) {
      moveTo(endOf(SKIPPED));
    } else if (text.startsWith("/*", at)) {
      moveTo(after("*/", at + 2, "comment"));
    } else if (text.startsWith("$$", at)) {
      take(Kind.STRING, after("$$", at + 2, "string"));
    } else if (text.startsWith("'", at)) {
      take(Kind.STRING, afterQuoted("'", "string"));
    } else if (text.startsWith("\"", at)) {
      take(Kind.QUOTED_NAME, afterQuoted("\"", "name"));
    } else if (endOf(CONSTANT) > at) {
      take(Kind.CONSTANT, endOf(CONSTANT));
    } else if (endOf(WORD) > at) {
      take(Kind.WORD, endOf(WORD));
    } else if (text.startsWith(":", at) && !followsKey()) {
      parameter();
    } else {
      symbol();
    }
  }

  /** In a map or a UDT literal, the colon after a key starts no parameter. */
  private boolean followsKey() {
    if (open.isEmpty() || !open.element().is("{")) {
      return false;
    }
    Token last = tokens.get(tokens.size() - 1);
    return last.kind() != Kind.SYMBOL || last.is(")", "]", "}");
  }

  private void parameter() {
    if (endOf(PARAMETER) == at) {
      throw new StatementException(line, "a colon has no name right after it; write :name");
    }
    Token token = take(Kind.PARAMETER, endOf(PARAMETER));
    if (token.text().split("\\.", -1).length > MOST_PARTS) {
      throw new StatementException(
          line, token.text() + " has too many parts; write at most " + MOST_PARTS);
    }
  }

  private void symbol() {
    Token token = take(Kind.SYMBOL, at + 1);
    if (token.is("?")) {
      throw new StatementException(line, "? names no parameter; write :name");
    } else if (token.is(";")) {
      refuseOpenBracket();
    } else if (token.is("(", "[", "{")) {
      open.push(token);
      if (open.size() > MOST_NESTING) {
        throw new StatementException(
            line, "brackets are nested more than " + MOST_NESTING + " deep");
      }
    } else if (token.is(")", "]", "}")
        && (open.isEmpty() || "([{".indexOf(open.pop().text()) != ")]}".indexOf(token.text()))) {
      throw new StatementException(line, token.text() + " closes no bracket of its kind");
    }
  }

  private void refuseOpenBracket() {
    if (!open.isEmpty()) {
      Token bracket = open.element();
      throw new StatementException(bracket.line(), bracket.text() + " is never closed");
    }
  }

  private int afterQuoted(String quote, String what) {
    int end = at;
    while (text.startsWith(quote, end)) {
      end = after(quote, end + 1, what);
    }
    return end;
  }

  private int after(String closer, int from, String what) {
    int found = text.indexOf(closer, from);
    if (found < 0) {
      throw new StatementException(line, "a " + what + " is never closed; end it with " + closer);
    }
    return found + closer.length();
  }

  private int endOf(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    return matcher.lookingAt() ? matcher.end() : at;
  }

  private Token take(Kind kind, int end) {
    Token token = new Token(kind, text.substring(at, end), at, end, line);
    tokens.add(token);
    moveTo(end);
    return token;
  }

  private void moveTo(int end) {
    for (; at < end; at++) {
      char each = text.charAt(at);
      if (each == '\n' || (each == '\r' && !text.startsWith("\n", at + 1))) {
        line++;
      }
    }
  }
}
