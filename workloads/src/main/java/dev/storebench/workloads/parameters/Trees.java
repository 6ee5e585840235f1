package dev.storebench.workloads.parameters;

import dev.storebench.config.Names;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes declarations back as plain maps, lists and text. */
final class Trees {
  private Trees() {}

  /** The block of all parameters. Each CSV file has its absolute path and its checksum. */
  static Map<String, Object> of(Value block, List<Parameter> parameters) {
    Map<String, Kind> kinds =
        parameters.stream().collect(Collectors.toMap(Parameter::name, Parameter::kind));
    Map<String, Object> tree = new LinkedHashMap<>();
    for (Value entry : block.entries()) {
      if (entry.isBlock()) {
        Map<String, Object> keys = new LinkedHashMap<>();
        entry.entries().forEach(key -> keys.put(Names.normal(key.key()), of(key)));
        if (kinds.get(entry.key()) instanceof Table table) {
          keys.put("csv", YamlReader.literal(table.file()));
          keys.put("sha256", table.sha256());
        }
        tree.put(entry.key(), keys);
      } else {
        tree.put(entry.key(), Names.normal(entry.text()));
      }
    }
    return tree;
  }

  static Object of(Value value) {
    if (value.isText()) {
      return YamlReader.literal(value.textOrEmpty());
    }
    if (!value.isBlock()) {
      return value.items().stream().map(Trees::of).toList();
    }
    Map<String, Object> tree = new LinkedHashMap<>();
    value.entries().forEach(entry -> tree.put(entry.key(), of(entry)));
    return tree;
  }
}
