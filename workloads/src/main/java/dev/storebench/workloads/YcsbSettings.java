package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Names;
import dev.storebench.config.Place;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.WeightReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** The properties of one YCSB command line: those of its files in order, and then its flags'. */
public final class YcsbSettings {
  private static final Place COMMAND_LINE = Place.of("the command line");

  /** Those of YCSB's client that a workload file in a suite cannot use. */
  private static final List<String> CLIENT =
      YcsbProperties.words(
          """
          table db dotransactions status status.interval label exporter exportfile
          measurementtype measurement.interval hdrhistogram.percentiles
          core_workload_insertion_retry_limit core_workload_insertion_retry_interval
          core_workload_insertion_keep_going_on_error
          """);

  /** Those of YCSB's client that have no effect. */
  private static final List<String> IDLE =
      YcsbProperties.words(
          """
          readallfieldsbyname reportlatencyforeacherror latencytrackederrors measurement.trackjvm
          measurement.histogram.verbose measurement.raw.output_file measurement.raw.no_summary
          hdrhistogram.fileoutput hdrhistogram.output.path histogram.buckets timeseries.granularity
          """);

  private static final List<String> CORE =
      Stream.concat(YcsbProperties.USED.stream(), CLIENT.stream()).toList();

  private final Map<String, Value> byName = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final String name;

  /** Reads the files. Of the flags, a later one wins too. */
  public YcsbSettings(List<Path> files, List<Value> flags) {
    files.forEach(file -> read(file).forEach(this::put));
    flags.forEach(this::put);
    name =
        files.stream()
            .map(file -> String.valueOf(file.getFileName()))
            .min(Comparator.comparing(file -> !file.contains("workload")))
            .orElse("ycsb");
  }

  public Optional<Value> get(String property) {
    return Optional.ofNullable(byName.get(property));
  }

  /** The property, or else a default in its place. */
  public Value get(String property, String otherwise) {
    return get(property).orElse(Value.text(property, COMMAND_LINE, otherwise));
  }

  /** A count, unless it is left out or 0, which to YCSB means no limit. */
  public Optional<Value> limit(String property) {
    return get(property).filter(value -> value.parse(Units::count) > 0);
  }

  /** All of them, passwords included. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    byName.forEach((property, value) -> texts.put(property, value.textOrEmpty()));
    return Collections.unmodifiableMap(texts);
  }

  /** Whole sentences about all that was read and checked so far. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /**
   * Refuses a name that is misspelt, and warns of those that have no effect.
   *
   * @param own the properties of the binding in use
   * @param others those of all bindings
   */
  public void checkNames(Set<String> own, Set<String> others) {
    List<String> known = Stream.of(CORE, IDLE, own).flatMap(Collection::stream).sorted().toList();
    List<String> unused = new ArrayList<>();
    byName.forEach(
        (property, value) -> {
          if (CORE.contains(property) || own.contains(property)) {
            return;
          }
          boolean real =
              Stream.of(IDLE, YcsbProperties.UNUSED, others)
                  .anyMatch(all -> all.contains(property));
          if (!real && !isForeign(property, known)) {
            throw value.error(Names.unknown("property", property, known));
          }
          unused.add(property);
        });
    if (!unused.isEmpty()) {
      warnings.add("these properties have no effect here: " + String.join(", ", unused) + ".");
    }
  }

  /** The job that they describe. */
  public YcsbJob job(YcsbJob.Kind kind, List<String> jvmArguments) {
    boolean loads = kind == YcsbJob.Kind.LOAD;
    PortableWorkload requests = requests(loads);
    long records =
        limit("recordcount")
            .orElseThrow(
                () ->
                    get("recordcount", "0")
                        .error(
                            "recordcount must be above 0. Add, say, -P workloads/workloada"
                                + " or -p recordcount=1000."))
            .parse(Units::count);
    long operations = loads ? 0 : get("operationcount", "0").count(0, Long.MAX_VALUE / 2);
    YcsbJob.Part part =
        loads && get("insertcount").isEmpty()
            // YCSB's client then inserts recordcount records, wherever it starts.
            ? new YcsbJob.Part(get("insertstart", "0").count(0, records), records, 0)
            : part(records, room(requests, operations));
    boolean byAge = requests.keys().distribution() instanceof KeyDistribution.ByAge;
    return new YcsbJob(
        kind,
        requests,
        records,
        // As in YCSB, latest and exponential count back from the newest of all records.
        !loads && byAge ? new YcsbJob.Part(0, records, 0) : part,
        loads ? part.count() : operations,
        integrity(requests),
        new YcsbJob.Retries(
            (int) get("core_workload_insertion_retry_limit", "0").count(0, Integer.MAX_VALUE),
            Duration.ofSeconds(get("core_workload_insertion_retry_interval", "3").count(0, 3600)),
            get("core_workload_insertion_keep_going_on_error", "false").truth()),
        new YcsbJob.Client(
            get("table", "usertable").text(),
            texts(),
            List.copyOf(jvmArguments),
            get("status", "false").truth()
                ? Duration.ofSeconds(get("status.interval", "10").count(1, 86_400))
                : null,
            get("label", "").textOrEmpty()));
  }

  private PortableWorkload requests(boolean loads) {
    YcsbWorkload core =
        new YcsbWorkload(
            new YcsbProperties(
                Value.block("workload", COMMAND_LINE, List.of()), byName, List.of()));
    if (loads) {
      return core.workload(name + " load", new Mix(Map.of(Operation.INSERT, 1.0)));
    }
    PortableWorkload requests = core.workload(name, core.mix());
    warnings.addAll(core.warnings());
    return requests;
  }

  private YcsbJob.Part part(long records, long spare) {
    long first = get("insertstart", "0").count(0, records - 1);
    Value written = get("insertcount", Long.toString(records - first));
    long count = written.parse(Units::count);
    if (count < 1 || count > records - first) {
      throw written.invalid(
          "it must be from 1 to %s, since recordcount is %s and insertstart is %s"
              .formatted(records - first, records, first));
    }
    return new YcsbJob.Part(first, count, spare);
  }

  /**
   * YCSB's zipfian leaves room for twice the inserts that it expects, and so has other hot keys.
   */
  private long room(PortableWorkload requests, long operations) {
    if (!(requests.keys().distribution() instanceof KeyDistribution.YcsbZipfian)) {
      return 0;
    }
    double inserts = WeightReader.weight(get("insertproportion", "0"));
    return (int) ((double) operations * inserts * 2);
  }

  private boolean integrity(PortableWorkload requests) {
    Value asked = get("dataintegrity", "false");
    if (asked.truth() && !(requests.values().size() instanceof SizeDistribution.Constant)) {
      throw asked.error("dataintegrity needs fieldlengthdistribution=constant, as in YCSB.");
    }
    return asked.truth();
  }

  private void put(Value property) {
    Place place = property.place();
    // YCSB starts every path from the working directory.
    Place fromHere = new Place(place.source(), place.line(), Path.of(""));
    byName.put(property.key(), Value.text(property.key(), fromHere, property.textOrEmpty()));
  }

  private List<Value> read(Path file) {
    String stockName = String.valueOf(file.getFileName());
    if (Files.exists(file) || !stockName.matches("workload[a-f]")) {
      return YcsbProperties.parse(Place.of(file), YcsbProperties.lines(file));
    }
    Properties stock = new Properties();
    try (InputStream in = YcsbSettings.class.getResourceAsStream("ycsb-stock.properties")) {
      stock.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    warnings.add(
        "%s: there is no such file, so the properties of YCSB's own %s are used."
            .formatted(file, stockName));
    List<String> lines =
        YcsbProperties.words(stock.getProperty("all") + " " + stock.getProperty(stockName));
    return YcsbProperties.parse(Place.of(file), lines).stream()
        .map(value -> Value.text(value.key(), Place.of("the stock " + stockName), value.text()))
        .toList();
  }

  /** Whether it has the dotted form of a binding's property, and resembles none that is known. */
  private static boolean isForeign(String property, List<String> known) {
    return property.matches("[\\w-]+\\.[\\w.-]+")
        && Names.nearest(property, known)
            .filter(
                near ->
                    !near.contains(".")
                        || Names.nearest(prefix(property), List.of(prefix(near))).isPresent())
            .isEmpty();
  }

  private static String prefix(String property) {
    return property.substring(0, property.indexOf('.'));
  }
}
