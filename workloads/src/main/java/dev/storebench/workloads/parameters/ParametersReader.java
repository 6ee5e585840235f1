package dev.storebench.workloads.parameters;

import dev.storebench.config.Names;
import dev.storebench.config.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads declarations so that each comes after those that it refers to. */
final class ParametersReader {
  static final int MAX_CHARACTERS = 64 << 20;

  private static final int MAX_PARAMETERS = 1000;
  private static final int MAX_DEPTH = 50;
  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

  private final Map<String, Value> entries = new LinkedHashMap<>();
  private final Map<String, Parameter> read = new LinkedHashMap<>();
  private final Map<String, Integer> depths = new HashMap<>();
  private final List<String> underWay = new ArrayList<>();

  private ParametersReader() {}

  /** The parameters of a block, in the order of their slots. */
  static List<Parameter> read(Value block) {
    if (block.entries().size() > MAX_PARAMETERS) {
      throw block.error("the limit is " + MAX_PARAMETERS + " parameters.");
    }
    ParametersReader reader = new ParametersReader();
    for (Value entry : block.entries()) {
      requireName(entry.key(), entry);
      reader.entries.put(entry.key(), entry);
    }
    block.entries().forEach(e -> reader.parameter(Value.text(e.key(), e.place(), e.key())));
    return List.copyOf(reader.read.values());
  }

  static void requireName(String name, Value where) {
    if (NAME.matcher(name).matches()) {
      return;
    }
    String mended = name.replace('-', '_');
    throw where.error(
        NAME.matcher(mended).matches()
            ? "a name cannot hold a hyphen. Write an underscore: " + mended
            : "\"%s\" cannot be a name. Write a letter, then letters, digits and underscores."
                .formatted(name));
  }

  boolean declares(Value reference) {
    return entries.containsKey(words(reference)[0]);
  }

  Reference reference(Value reference) {
    Parameter parameter = parameter(reference);
    String[] words = words(reference);
    Reference found = new Reference(parameter, words.length > 1 ? words[1] : Kind.WHOLE);
    if (!parameter.kind().parts().containsKey(found.part())) {
      throw reference.error(
          "there is no \"%s\". Write one of: %s."
              .formatted(
                  found.name(),
                  String.join(
                      ", ", parameter.references().stream().map(Reference::name).toList())));
    }
    return found;
  }

  Parameter parameter(Value reference) {
    String name = words(reference)[0];
    Parameter known = read.get(name);
    if (known != null) {
      return known;
    }
    Value entry = entries.get(name);
    if (entry == null) {
      throw reference.error(Names.unknown("parameter", name, entries.keySet()));
    }
    if (underWay.contains(name)) {
      throw reference.error(
          "\"%s\" depends on itself: %s -> %s. Make one of them independent."
              .formatted(
                  name,
                  String.join(" -> ", underWay.subList(underWay.indexOf(name), underWay.size())),
                  name));
    }
    requireDepth(underWay.size(), entry);
    underWay.add(name);
    Parameter parameter = new Declaration(entry, this).read(read::size);
    underWay.remove(name);
    int depth =
        parameter.inputs().stream()
            .mapToInt(input -> depths.getOrDefault(input.parameter().name(), 0) + 1)
            .max()
            .orElse(0);
    requireDepth(depth, entry);
    depths.put(name, depth);
    read.put(name, parameter);
    return parameter;
  }

  private static void requireDepth(int depth, Value entry) {
    if (depth > MAX_DEPTH) {
      throw entry.error("parameters may build on each other " + MAX_DEPTH + " deep at most.");
    }
  }

  /** The name and any part. A colon before them, as in a statement, does no harm. */
  private static String[] words(Value reference) {
    return reference.text().strip().replaceFirst("^:", "").split("\\.", 2);
  }
}
