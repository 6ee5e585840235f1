package dev.storebench.adapters.api;

import java.util.List;
import java.util.Optional;

/** The language of a store's own statements, such as SQL. It needs no server. */
public interface Language {
  /** The keys under which a model may give its statements, the most specific first. */
  List<String> names();

  /**
   * Splits a text into its statements, leaving out comments and empty ones. A parameter is {@code
   * :name} or {@code :name.part}, outside quotes and comments.
   *
   * @throws StatementException if the text is malformed, or would reach beyond the namespace
   */
  List<Statement> read(String text);

  /**
   * Whether a statement in a transaction answers before the next is sent. If so, transactions go
   * through {@link Statements#transaction}, and else through {@link Statements#together}.
   */
  boolean answersWithinTransaction();

  /**
   * Whether a transaction in which no statement needs another's answer goes through {@link
   * Statements#together} all the same, which may save round trips.
   */
  default boolean sendsTransactionsWhole() {
    return !answersWithinTransaction();
  }

  /** Why a store with these settings has no transactions, as a sentence. Empty if it has them. */
  default Optional<String> whyNoTransactions(StoreSettings settings) {
    return Optional.empty();
  }
}
