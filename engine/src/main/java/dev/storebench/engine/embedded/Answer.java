package dev.storebench.engine.embedded;

/** How a call ended in the child. */
enum Answer {
  DONE,
  /** An update found no record. */
  ABSENT,
  FAILED,
  UNKNOWN
}
