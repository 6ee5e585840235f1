package dev.storebench.adapters.api;

/**
 * Fields by their place in the {@link Layout}: either one field or all of them.
 *
 * @param from the first field
 * @param to one past the last field
 */
public record Fields(int from, int to) {
  public int count() {
    return to - from;
  }
}
