package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Language;
import dev.storebench.adapters.api.Statement;
import dev.storebench.adapters.api.StoreSettings;
import java.util.List;
import java.util.Optional;

/** Database commands, written as documents. */
final class MongoLanguage implements Language {
  @Override
  public List<String> names() {
    return List.of("mongodb");
  }

  @Override
  public List<Statement> read(String text) {
    return new Parser(text)
        .documents().stream()
            .map(
                source ->
                    new Statement(
                        source.text(),
                        source.line(),
                        source.parameters(),
                        Command.of(source).writes()))
            .toList();
  }

  @Override
  public boolean answersWithinTransaction() {
    return true;
  }

  @Override
  public Optional<String> whyNoTransactions(StoreSettings settings) {
    return Concerns.standalone(settings)
        ? Optional.of("A standalone MongoDB has no transactions; write topology: replica-set.")
        : Optional.empty();
  }
}
