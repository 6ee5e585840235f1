package dev.storebench.results.report;

import java.util.List;

/** A few plain sentences on one thing that a reader came to learn. */
record Answer(String topic, List<String> sentences) {
  String text() {
    return String.join(" ", sentences);
  }
}
