package dev.storebench.adapters.api;

import java.util.List;

/**
 * Runs the user's own statements on a {@link Store}, whose rules hold here too: any thread may
 * call, nothing is retried, and writes are acknowledged as the store's settings ask.
 *
 * <p>Unless the layout's {@link Scope} is the user's existing data, the names in a statement
 * resolve within the target's namespace, which {@link Store#create} makes and {@link Store#remove}
 * removes.
 */
public interface Statements {
  /** Runs a statement that makes a table or the like, and waits until every node has it. */
  void setUp(Statement statement) throws StoreException;

  /**
   * Has the server judge a statement as far as it can without changing any data. Each statement
   * with parameters is checked before it is first run. Not bound by the request time-out.
   *
   * <p>A null in the sample may stand for any value, list or map that earlier rows will give. No
   * statement is refused because of such a null: what depends on it is left unjudged.
   *
   * @throws StoreException with the server's own words
   */
  void check(Bound sample) throws StoreException;

  /** Runs statements as fast as it can, in order for any one key. Not bound by the time-out. */
  void load(List<Bound> batch) throws StoreException;

  /** Runs one statement by itself. */
  Rows run(Bound bound) throws StoreException;

  /** Runs one statement that does not write, where it sees every acknowledged write. */
  Rows runStrongest(Bound bound) throws StoreException;

  /**
   * Sends statements at once, and gives the answer to each.
   *
   * @param atomic whether all must take effect or none. Only where the language sends transactions
   *     whole. It is unknown whether they did if the commit got no answer
   */
  List<Rows> together(List<Bound> batch, boolean atomic) throws StoreException;

  /**
   * Runs a dialogue as one transaction: committed if it returns, rolled back if it throws.
   *
   * @param writes whether any of its statements may write
   */
  default Rows transaction(boolean writes, Dialogue dialogue) throws StoreException {
    throw StoreException.failed(
        "refused", "this store answers a transaction only as a whole", null);
  }

  /** Statements of which each may depend on the answers to those before. */
  interface Dialogue {
    Rows with(Runner runner) throws StoreException;
  }

  /** Runs one statement. */
  interface Runner {
    Rows run(Bound bound) throws StoreException;
  }
}
