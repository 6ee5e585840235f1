package dev.storebench.adapters.redis;

import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of the user's commands, before it has values.
 *
 * @param arguments the command's own name is the first
 * @param parameters each once, in order of appearance
 */
record CommandLine(List<Argument> arguments, List<String> parameters) {
  private static final Set<String> WITH_SUBCOMMANDS = Set.of("memory", "object", "xgroup", "xinfo");

  /** As Redis lists it: {@code get}, or {@code xgroup|create}. */
  String name() {
    List<String> words = words();
    return WITH_SUBCOMMANDS.contains(words.get(0)) && words.size() > 1
        ? words.get(0) + "|" + words.get(1)
        : words.get(0);
  }

  /** The arguments' outlines in lower case. */
  List<String> words() {
    return arguments.stream().map(word -> word.outline().toLowerCase(Locale.ROOT)).toList();
  }

  List<byte[]> bind(List<@Nullable Object> values) throws StoreException {
    List<byte[]> command = new ArrayList<>(arguments.size());
    for (Argument argument : arguments) {
      argument.bind(values, command);
    }
    return command;
  }
}
