package dev.storebench.engine.embedded;

/**
 * What a {@link Call#STATEMENTS} asks. Its frame has this constant and then the statements, and the
 * answer has the rows of each.
 */
enum Errand {
  SET_UP,
  CHECK,
  LOAD,
  RUN,
  RUN_STRONGEST,
  BATCH,
  ATOMIC_BATCH,
  /** Until {@link #COMMIT}, the connection's errands are one transaction. Closing rolls it back. */
  BEGIN_READING,
  BEGIN_WRITING,
  COMMIT
}
