package dev.storebench.workloads;

import dev.storebench.config.Names;
import dev.storebench.config.Value;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.statements.ApplicationReader;
import dev.storebench.workloads.trace.TraceReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads what stands under a suite's {@code workload} key. */
public final class WorkloadReader {
  private static final int MOST_EXTENDED = 8;

  /** Keys whose entries a workload adds to those of the one that it extends. */
  private static final Set<String> MERGED = Set.of("parameters", "models");

  private final YamlReader yaml;

  public WorkloadReader(YamlReader yaml) {
    this.yaml = yaml;
  }

  /** The workloads that are known by name. */
  public static List<Workload> builtIn() {
    WorkloadReader reader = new WorkloadReader(new YamlReader(Map.of()));
    return BuiltIn.blocks().values().stream()
        .map(block -> reader.read(block.get()).workload())
        .toList();
  }

  /** Reads a built-in name, the path of a YAML file, a YCSB file or a trace, or an inline block. */
  public Reading read(Value value) {
    if (value.isBlock()) {
      return readBlock(value, "custom");
    }
    Optional<Value> block = block(value);
    if (block.isEmpty() && TraceReader.isTrace(value.path())) {
      return TraceReader.read(value);
    }
    String name =
        String.valueOf(value.path().getFileName())
            .replaceFirst("(?i)(?<=.)\\.(ya?ml|json|properties|txt)$", "");
    return block.isPresent()
        ? readBlock(block.get(), name)
        : new YcsbWorkload(YcsbProperties.read(value.path())).read(name);
  }

  private Reading readBlock(Value written, String defaultName) {
    Value block = extended(written, 0);
    if (TraceReader.isTrace(block)) {
      return TraceReader.read(block);
    }
    return block.entries().stream()
            .anyMatch(entry -> ApplicationReader.OWN_KEYS.contains(Names.normal(entry.key())))
        ? ApplicationReader.read(block, defaultName)
        : YamlWorkload.read(block, defaultName);
  }

  /** The block that a name stands for. Empty for a file that is not YAML. */
  private Optional<Value> block(Value name) {
    Map<String, Supplier<Value>> builtIn = BuiltIn.blocks();
    Supplier<Value> known = builtIn.get(Names.normal(name.text()));
    if (known != null) {
      return Optional.of(known.get());
    }
    Path file = name.path();
    if (Files.notExists(file)) {
      throw name.error(
          name.text().matches("[^./\\\\]*")
              ? Names.unknown("workload", name.written(), builtIn.keySet())
                  + " There is no such file either."
              : "there is no such file as "
                  + file
                  + ". A path starts from the file that names it.");
    }
    return file.toString().matches("(?is).*\\.(ya?ml|json)")
        ? Optional.of(yaml.read("workload", file))
        : Optional.empty();
  }

  /** The block, laid over the workload that its {@code extends} names. */
  private Value extended(Value block, int depth) {
    Value named =
        block.entries().stream()
            .filter(entry -> Names.normal(entry.key()).equals("extends"))
            .findFirst()
            .orElse(null);
    if (named == null) {
      return block;
    }
    if (depth == MOST_EXTENDED) {
      throw named.error(
          "workloads extend one another in a circle, or more than " + MOST_EXTENDED + " deep.");
    }
    Value base =
        extended(
            block(named)
                .orElseThrow(() -> named.invalid("name a built-in workload or a YAML file")),
            depth + 1);
    Map<String, Value> inherited = new LinkedHashMap<>();
    base.entries().forEach(entry -> inherited.put(Names.normal(entry.key()), entry));
    Value models = inherited.get("models");
    List<Value> own = new ArrayList<>();
    for (Value entry : block.entries()) {
      String key = Names.normal(entry.key());
      Value replaced = inherited.remove(key);
      if (!key.equals("extends")) {
        own.add(replaced != null && MERGED.contains(key) ? merged(replaced, entry) : entry);
      }
    }
    own.addAll(inherited.values());
    if (models != null) {
      own.replaceAll(
          entry ->
              Names.normal(entry.key()).equals("mix")
                  ? ApplicationReader.mixOver(entry, models)
                  : entry);
    }
    return Value.block(block.key(), block.place(), own);
  }

  private static Value merged(Value base, Value over) {
    Map<String, Value> entries = new LinkedHashMap<>();
    Stream.concat(base.entries().stream(), over.entries().stream())
        .forEach(entry -> entries.put(entry.key(), entry));
    return Value.block(over.key(), over.place(), List.copyOf(entries.values()));
  }
}
