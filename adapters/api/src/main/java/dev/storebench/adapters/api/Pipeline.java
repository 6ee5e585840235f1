package dev.storebench.adapters.api;

/**
 * Requests that are sent without waiting for each other's answers, and the place for those answers.
 * The adapter ends each request once, as soon as it knows the answer, since that call stops the
 * request's clock. It may end them in any order, but only on the thread that was given them.
 */
public interface Pipeline {
  /** How many requests there are: 1 or more. Two of them may have the same key. */
  int size();

  Request request(int place);

  /** Takes the record that a read found, before that read is {@link #answered}. */
  Reply reply(int place);

  /**
   * The store acknowledged a request.
   *
   * @param found false only where {@link Store#update} would return false
   */
  void answered(int place, boolean found);

  void failed(int place, StoreException error);
}
