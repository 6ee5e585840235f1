package dev.storebench.adapters.cassandra;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StatementException;
import java.util.ArrayList;
import java.util.List;

/** CQL, as the user writes it in a model. */
final class CqlLanguage implements Language {
  @Override
  public List<String> names() {
    return List.of("cassandra", "cql");
  }

  @Override
  public List<Statement> read(String text) {
    List<Statement> statements = new ArrayList<>();
    List<Token> pending = new ArrayList<>();
    for (Token token : Lexer.tokens(text)) {
      if (!token.is(";") || inBatch(pending)) {
        pending.add(token);
      } else if (!pending.isEmpty()) {
        statements.add(statement(text, pending));
        pending.clear();
      }
    }
    if (inBatch(pending)) {
      throw new StatementException(
          pending.get(0).line(), "BEGIN has no end; write BEGIN BATCH ... APPLY BATCH");
    }
    if (!pending.isEmpty()) {
      statements.add(statement(text, pending));
    }
    return statements;
  }

  @Override
  public boolean answersWithinTransaction() {
    return false;
  }

  private static boolean inBatch(List<Token> tokens) {
    int size = tokens.size();
    return size > 0
        && tokens.get(0).is("BEGIN")
        && !(tokens.get(size - 1).is("BATCH") && tokens.get(size - 2).is("APPLY"));
  }

  private static Statement statement(String text, List<Token> tokens) {
    Token first = tokens.get(0);
    return new Statement(
        text.substring(first.start(), tokens.get(tokens.size() - 1).end()),
        first.line(),
        tokens.stream()
            .filter(token -> token.kind() == Token.Kind.PARAMETER)
            .map(Token::meaning)
            .distinct()
            .toList(),
        Outline.of(tokens).verb() != Outline.Verb.SELECT);
  }
}
