package dev.storebench.results.report;

import java.util.List;

/**
 * A few plain sentences on one thing that a reader came to learn.
 *
 * @param byStore whether there is one for each of several stores, which reads best as a list
 */
record Answer(String topic, List<String> sentences, boolean byStore) {
  String text() {
    return String.join(" ", sentences);
  }
}
