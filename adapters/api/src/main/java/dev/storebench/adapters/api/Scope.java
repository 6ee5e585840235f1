package dev.storebench.adapters.api;

/** What a workload's own {@link Statements} may touch. */
public enum Scope {
  /** It has none. */
  NONE,
  /** A schema, database, keyspace or key prefix that storebench makes for the namespace. */
  OWN,
  /** What the URL leads to. Nothing is made or removed, and the store must refuse writes. */
  EXISTING_READ_ONLY,
  /** What the URL leads to. Nothing is made or removed, and statements may write. */
  EXISTING;

  /** Whether the data is the user's own. */
  public boolean existing() {
    return this == EXISTING || this == EXISTING_READ_ONLY;
  }
}
