package dev.storebench.adapters.cassandra;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The records' keys in order, for scans. Keys that share a {@link #prefix} are the rows of one
 * partition, and one more partition, the directory, lists the prefixes.
 */
final class KeyIndex {
  private static final int DIRECTORY = 0;
  private static final int KEYS = 1;
  private static final String USUAL_START = "user";

  // A letter tells more keys apart than a digit does.
  private static final int DIGIT_WORTH = 2;
  private static final int LETTER_WORTH = 3;
  private static final int PREFIX_WORTH = 5;

  /** Prefixes that the directory is known to hold. None is ever taken out of it. */
  private final Set<String> listed = ConcurrentHashMap.newKeySet();

  private final Query add;
  private final Query remove;
  private final Query entries;

  KeyIndex(Client client, String table) {
    add = Query.idempotent(client, Cql.on(table, "add-entry"));
    remove = Query.idempotent(client, Cql.on(table, "remove-entry"));
    entries = Query.idempotent(client, Cql.on(table, "entries"));
  }

  List<Query> queries() {
    return List.of(add, remove, entries);
  }

  /**
   * The key up to its third digit or second letter, not counting a start of "user" and zeros.
   * Prefixes sort as their keys do. A partition gets about a thousandth of hashed keys, up to about
   * a hundredth of counted ones, and a fortieth of words.
   */
  static String prefix(String key) {
    int end = 0;
    while (end < Math.min(key.length(), USUAL_START.length())
        && key.charAt(end) == USUAL_START.charAt(end)) {
      end++;
    }
    while (end < key.length() && key.charAt(end) == '0') {
      end++;
    }
    for (int worth = 0; worth < PREFIX_WORTH && end < key.length(); end++) {
      worth += Character.isDigit(key.charAt(end)) ? DIGIT_WORTH : LETTER_WORTH;
    }
    return key.substring(0, end);
  }

  /** The least text that sorts after this one. */
  static String after(String text) {
    return text + '\0';
  }

  /** A way to send the directory's new entries. */
  interface Sender {
    void send(List<BoundStatement> entries) throws StoreException;
  }

  /**
   * Puts the prefixes of these writes into the directory, which must precede their {@link #add}.
   */
  void list(List<Request> writes, Sender sender) throws StoreException {
    Set<String> unlisted = new HashSet<>();
    List<BoundStatement> statements = new ArrayList<>();
    for (Request write : writes) {
      String prefix = prefix(write.key().toString());
      if (!listed.contains(prefix) && unlisted.add(prefix)) {
        statements.add(add.bind(DIRECTORY, "", prefix, 0));
      }
    }
    sender.send(statements);
    listed.addAll(unlisted);
  }

  /** For after the table was dropped. */
  void forget() {
    listed.clear();
  }

  BoundStatement add(Request write) throws StoreException {
    String key = write.key().toString();
    return add.bind(KEYS, prefix(key), key, write.ttlSeconds());
  }

  BoundStatement remove(Request delete) throws StoreException {
    String key = delete.key().toString();
    return remove.bind(KEYS, prefix(key), key);
  }

  /** Reads keys from one on, as far as the partition of its prefix goes. */
  BoundStatement keysFrom(String key, int limit) throws StoreException {
    return entries.bind(KEYS, prefix(key), key, limit);
  }

  BoundStatement prefixesAfter(String prefix, int limit) throws StoreException {
    return entries.bind(DIRECTORY, "", after(prefix), limit);
  }
}
