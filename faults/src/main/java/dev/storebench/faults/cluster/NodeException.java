package dev.storebench.faults.cluster;

/** A node did not do what was asked. The message is complete, and holds no secret. */
public final class NodeException extends Exception {
  private static final long serialVersionUID = 1;

  NodeException(String message) {
    super(message);
  }
}
