package dev.storebench.config;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run is judged by. None of it changes the load, so a finished run can be judged again.
 *
 * @param sloP99 the latency within which a request is good; null without an SLO
 */
public record Criteria(@Nullable Duration sloP99, Require require, Recovery recovery)
    implements Serializable {
  /** The top-level suite keys that are read here. */
  public static final List<String> KEYS = List.of("slo", "require", "recovery");

  /** No SLO, no requirement, and the usual recovery settings. */
  public static final Criteria DEFAULT = new Criteria(null, Require.NOTHING, Recovery.DEFAULT);

  private static final Duration SHORTEST_LATENCY = Duration.ofNanos(1);
  private static final Duration LONGEST = Duration.ofHours(24);

  /**
   * What must hold in every trial. Each is null when it is not required.
   *
   * @param throughput the fewest ok requests a second
   * @param lost the most lost writes and records, and breaches of what a workload expects
   * @param operations by name
   */
  public record Require(
      @Nullable Duration p99,
      @Nullable Double throughput,
      @Nullable Duration recovery,
      @Nullable Long lost,
      Map<String, OfOperation> operations)
      implements Serializable {
    /** Any other key under {@code require} names an operation. */
    public static final List<String> KEYS = List.of("p99", "throughput", "recovery", "lost");

    public static final Require NOTHING = new Require(null, null, null, null, Map.of());

    /** Whether anything at all is required. */
    public boolean any() {
      return !equals(NOTHING);
    }

    /**
     * Whether something is required that only a run with faults can show.
     *
     * @param audited whether a workload expects something afterwards, which shows losses too
     */
    public boolean needsFaults(boolean audited) {
      return recovery != null || (lost != null && !audited);
    }
  }

  /** What one operation's requests must hold. Each is null when it is not required. */
  public record OfOperation(@Nullable Duration p99, @Nullable Double throughput)
      implements Serializable {}

  /**
   * When a store counts as recovered.
   *
   * @param good the share of requests that are good in healthy time
   * @param settle how much healthy time ends an episode
   */
  public record Recovery(double good, Duration settle) implements Serializable {
    public static final Recovery DEFAULT = new Recovery(0.95, Duration.ofSeconds(5));
  }

  /** Reads the {@link #KEYS} of a suite. */
  public static Criteria read(Section suite) {
    return DEFAULT.overriddenBy(suite);
  }

  /** Refuses a requirement of an operation that no workload has, since it could never be missed. */
  public static void checkOperations(Section suite, Collection<String> operations) {
    for (Value entry : suite.get("require").map(Criteria::operationsUnder).orElse(List.of())) {
      if (!operations.contains(Names.normal(entry.key()))) {
        throw entry.error(
            "no workload here has the operation \"%s\". Write one of: %s."
                .formatted(entry.key(), String.join(", ", operations)));
      }
    }
  }

  /** These criteria, with each of the {@link #KEYS} that the section holds replaced as a whole. */
  public Criteria overriddenBy(Section flags) {
    return new Criteria(
        flags.get("slo").map(Criteria::readSlo).orElse(sloP99),
        flags.get("require").map(Criteria::readRequire).orElse(require),
        flags.get("recovery").map(Criteria::readRecovery).orElse(recovery));
  }

  /** The suite keys that give these criteria. Those that would change nothing are left out. */
  public Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    if (sloP99 != null) {
      tree.put("slo", Map.of("p99", Units.format(sloP99)));
    }
    if (require.any()) {
      Map<String, Object> block = new LinkedHashMap<>();
      put(block, "p99", require.p99(), Units::format);
      put(block, "throughput", require.throughput(), Criteria::writeRate);
      put(block, "recovery", require.recovery(), Units::format);
      put(block, "lost", require.lost(), count -> count);
      require.operations().forEach((name, own) -> block.put(name, toTree(own)));
      tree.put("require", block);
    }
    if (!recovery.equals(Recovery.DEFAULT)) {
      Map<String, Object> block = new LinkedHashMap<>();
      block.put("good", Units.formatShare(recovery.good()));
      block.put("settle", Units.format(recovery.settle()));
      tree.put("recovery", block);
    }
    return tree;
  }

  private static Duration readSlo(Value slo) {
    Value p99 = slo.isText() ? slo : slo.section("p99").require("p99", "20ms");
    return p99.duration(SHORTEST_LATENCY, LONGEST);
  }

  private static Require readRequire(Value value) {
    List<String> named =
        operationsUnder(value).stream().map(entry -> Names.normal(entry.key())).toList();
    Section block = value.section(Stream.concat(Require.KEYS.stream(), named.stream()).toList());
    Map<String, OfOperation> operations = new TreeMap<>();
    named.forEach(name -> operations.put(name, readOperation(block.get(name).orElseThrow())));
    return new Require(
        block.get("p99").map(p99 -> p99.duration(SHORTEST_LATENCY, LONGEST)).orElse(null),
        block.get("throughput").map(Criteria::readThroughput).orElse(null),
        block.get("recovery").map(time -> time.duration(Duration.ZERO, LONGEST)).orElse(null),
        block.get("lost").map(lost -> lost.count(0, Long.MAX_VALUE)).orElse(null),
        Collections.unmodifiableMap(operations));
  }

  private static List<Value> operationsUnder(Value require) {
    return require.entries().stream()
        .filter(entry -> entry.isBlock() && !Require.KEYS.contains(Names.normal(entry.key())))
        .toList();
  }

  private static OfOperation readOperation(Value value) {
    Section block = value.section("p99", "throughput");
    if (value.entries().isEmpty()) {
      throw value.error("nothing is required of " + value.key() + ". Add, say, p99: 5ms");
    }
    return new OfOperation(
        block.get("p99").map(p99 -> p99.duration(SHORTEST_LATENCY, LONGEST)).orElse(null),
        block.get("throughput").map(Criteria::readThroughput).orElse(null));
  }

  private static Map<String, Object> toTree(OfOperation own) {
    Map<String, Object> block = new LinkedHashMap<>();
    put(block, "p99", own.p99(), Units::format);
    put(block, "throughput", own.throughput(), Criteria::writeRate);
    return block;
  }

  private static double readThroughput(Value value) {
    double rate = value.parse(Units::rate);
    if (rate <= 0) {
      throw value.invalid("it must be above 0");
    }
    return rate;
  }

  private static Recovery readRecovery(Value value) {
    Section block = value.section("good", "settle");
    return new Recovery(
        block.get("good").map(Criteria::readGood).orElse(Recovery.DEFAULT.good()),
        block
            .get("settle")
            .map(settle -> settle.duration(Duration.ofMillis(100), LONGEST))
            .orElse(Recovery.DEFAULT.settle()));
  }

  private static double readGood(Value value) {
    double share = value.parse(Units::share);
    if (share == 0) {
      throw value.invalid("at 0% no time would ever be unhealthy. Write a share such as 95%");
    }
    return share;
  }

  private static <T> void put(
      Map<String, Object> block, String key, @Nullable T value, Function<T, Object> written) {
    if (value != null) {
      block.put(key, written.apply(value));
    }
  }

  private static Object writeRate(double rate) {
    return Rate.fixed(rate).toTree();
  }
}
