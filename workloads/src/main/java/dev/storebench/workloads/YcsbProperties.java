package dev.storebench.workloads;

import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.TextFile;
import dev.storebench.config.Value;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * The properties of a YCSB file that shape the workload or the run, each with its line.
 *
 * @param file stands for the whole file in errors
 */
record YcsbProperties(Value file, Map<String, Value> byName, List<String> warnings) {
  static final List<String> USED =
      words(
          """
          workload recordcount operationcount maxexecutiontime threadcount target
          fieldcount fieldlength minfieldlength fieldnameprefix fieldlengthdistribution
          fieldlengthhistogram readallfields writeallfields dataintegrity
          readproportion updateproportion insertproportion scanproportion readmodifywriteproportion
          requestdistribution hotspotdatafraction hotspotopnfraction
          exponential.percentile exponential.frac minscanlength maxscanlength scanlengthdistribution
          insertorder zeropadding insertstart insertcount
          """);

  /** YCSB's settings for its own client and for bindings, apart from those with a dotted name. */
  static final List<String> UNUSED =
      words(
          """
          table db dotransactions status label exporter exportfile measurementtype
          readallfieldsbyname reportlatencyforeacherror latencytrackederrors
          core_workload_insertion_retry_limit core_workload_insertion_retry_interval
          hosts host port batchsize columnfamily clientbuffering writebuffersize durability debug
          """);

  static YcsbProperties read(Path path) {
    Place place = Place.of(path);
    List<Value> written = parse(place, lines(path));
    if (written.isEmpty()) {
      throw new InputException(place, "the file sets no property.");
    }
    Map<String, Value> byName = new LinkedHashMap<>();
    List<String> warnings = new ArrayList<>();
    List<Value> unused = new ArrayList<>();
    for (Value property : written) {
      String name = property.key().toLowerCase(Locale.ROOT);
      if (USED.contains(name)) {
        Value earlier = byName.put(name, property);
        if (earlier != null && !earlier.written().equals(property.written())) {
          warnings.add(
              "%s: %s replaces the value at line %s, as in YCSB."
                  .formatted(property.place(), name, earlier.place().line()));
        }
      } else if (UNUSED.contains(name)
          || (name.matches("[\\w-]+\\.[\\w.-]+") && Names.nearest(name, USED).isEmpty())) {
        unused.add(property);
      } else {
        throw unknown(property);
      }
    }
    if (!unused.isEmpty()) {
      warnings.add(
          unused.get(0).place()
              + ": not used, since the suite sets up stores and measurement: "
              + String.join(", ", unused.stream().map(Value::key).distinct().toList())
              + ".");
    }
    return new YcsbProperties(Value.block("workload", place, List.of()), byName, warnings);
  }

  static List<String> lines(Path file) {
    return TextFile.read(file).lines().toList();
  }

  Optional<Value> get(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  private static InputException unknown(Value property) {
    if (YamlWorkload.KEYS.contains(property.key())) {
      return property.error(
          "\"%s\" is not a YCSB property. If this file is YAML, end its name in .yaml."
              .formatted(property.key()));
    }
    List<String> known = Stream.concat(USED.stream(), UNUSED.stream()).toList();
    boolean near = Names.nearest(property.key(), known).isPresent();
    return property.error(Names.unknown("property", property.key(), near ? known : USED));
  }

  /** Properties keeps no line numbers, so it is given one logical line at a time. */
  static List<Value> parse(Place file, List<String> lines) {
    List<Value> values = new ArrayList<>();
    int next = 0;
    while (next < lines.size()) {
      int first = next++;
      boolean comment = lines.get(first).matches("(?s)\\s*[#!].*");
      while (!comment && next < lines.size() && continues(lines.get(next - 1))) {
        next++;
      }
      Place place = file.atLine(first + 1);
      Properties properties = new Properties();
      try {
        properties.load(new StringReader(String.join("\n", lines.subList(first, next))));
      } catch (IOException | IllegalArgumentException e) {
        throw new InputException(place, "a backslash starts an escape here. Write it twice.");
      }
      properties.forEach(
          (name, text) -> values.add(Value.text(name.toString(), place, text.toString().strip())));
    }
    return values;
  }

  private static boolean continues(String line) {
    return line.replace("\\\\", "").endsWith("\\");
  }

  static List<String> words(String text) {
    return List.of(text.strip().split("\\s+", -1));
  }
}
