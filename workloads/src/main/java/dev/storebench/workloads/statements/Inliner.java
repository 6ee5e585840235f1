package dev.storebench.workloads.statements;

import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes one workload's statements back so that they need none of the files that they name. */
final class Inliner {
  /**
   * Aliases may repeat a file or a text, and statements take a hundred times their size in heap.
   */
  private static final int MAX_CHARACTERS = 2 << 20;

  private int characters;

  /** Plain maps, lists and text, with each file's content in place of its name. */
  Object toTree(Value value) {
    if (value.isText()) {
      return text(value);
    }
    if (!value.isBlock()) {
      return value.items().stream().map(this::toTree).toList();
    }
    Map<String, Object> tree = new LinkedHashMap<>();
    value.entries().forEach(entry -> tree.put(entry.key(), toTree(entry)));
    return tree;
  }

  private String text(Value value) {
    boolean file = Passages.namesFile(value);
    String text = file ? Passages.content(value) : value.textOrEmpty();
    characters += text.length();
    if (characters > MAX_CHARACTERS) {
      throw value.error("the statements pass the limit of 2 MB in all. Split the workload.");
    }
    return file ? YamlReader.literal(text) : value.written();
  }
}
