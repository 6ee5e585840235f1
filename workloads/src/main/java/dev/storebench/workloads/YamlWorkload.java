package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Reads a workload in storebench's own form. */
final class YamlWorkload {
  static final List<String> KEYS =
      List.of("name", "keys", "value", "mix", "scan-length", "ttl", "series");
  static final SizeDistribution SCAN_LENGTH = new SizeDistribution.Uniform(1, 100);
  static final double EXPONENTIAL_HOT_KEYS = 0.8571428571;
  private static final int MAX_EXPONENT = 1000;

  private enum KeyKind {
    UNIFORM,
    ZIPF,
    YCSB_ZIPFIAN,
    LATEST,
    HOTSPOT,
    EXPONENTIAL,
    SEQUENTIAL
  }

  private enum SizeKind {
    UNIFORM,
    ZIPF,
    YCSB_ZIPFIAN,
    HISTOGRAM
  }

  private YamlWorkload() {}

  static Reading read(Value block, String defaultName) {
    Section section = block.section(KEYS);
    Value nothing = Value.block("", block.place(), List.of());
    Value weights = section.require("mix", "{read: 95, update: 5}");
    Mix mix = mix(weights);
    PortableWorkload workload =
        new PortableWorkload(
            section.get("name").map(name -> name.text().strip()).orElse(defaultName),
            keys(section.get("keys").orElse(nothing)),
            values(section.get("value").orElse(nothing)),
            mix,
            section.get("scan-length").map(v -> size(v, Limits::scanLength)).orElse(SCAN_LENGTH),
            section.get("ttl").map(ttl -> ttlSeconds(ttl, mix)).orElse(0),
            section.get("series").map(series -> series(series, mix)).orElse(Series.DEFAULT));
    boolean drains = workload.removesLoadedRecords() && !mix.has(Operation.UPSERT);
    String advice =
        workload.ttlSeconds() > 0
            ? ": the loaded records expire and this mix never writes them again, so more and more"
                + " requests will find nothing. Add upserts."
            : ": this mix deletes loaded records for good, so more and more requests will"
                + " find nothing. Add upserts, or at least as many inserts as deletes.";
    return new Reading(workload, drains ? List.of(weights.place() + advice) : List.of());
  }

  private static int ttlSeconds(Value value, Mix mix) {
    if (!mix.has(Operation.Family.RECORDS)) {
      throw value.error("\"ttl\" is for records, and this mix has no request on them. Remove it.");
    }
    return Limits.ttlSeconds(value);
  }

  private static Series series(Value block, Mix mix) {
    if (!mix.has(Operation.Family.SERIES)) {
      throw block.error("this mix has no append or range. Add one, or remove \"series\".");
    }
    Section section = block.section("count", "window", "limit");
    return new Series(
        section.get("count").map(Limits::seriesCount).orElse(Series.DEFAULT.count()),
        section.get("window").map(Limits::scanLength).orElse(Series.DEFAULT.window()),
        section.get("limit").map(Limits::scanLength).orElse(Series.DEFAULT.limit()));
  }

  private static Mix mix(Value block) {
    Section section =
        block.section(Arrays.stream(Operation.values()).map(Operation::label).toList());
    Map<Operation, Double> weights = new EnumMap<>(Operation.class);
    for (Operation operation : Operation.values()) {
      section.get(operation.label()).ifPresent(v -> weights.put(operation, Limits.weight(v)));
    }
    checkWeights(weights, block);
    return new Mix(weights);
  }

  private static void checkWeights(Map<?, Double> weights, Value block) {
    Limits.requireAWeight(weights, block);
    long notations =
        block.entries().stream()
            .filter(entry -> Limits.weight(entry) > 0)
            .map(entry -> entry.text().contains("%"))
            .distinct()
            .count();
    if (notations > 1) {
      throw block.error("only some weights have a % sign. Write it on all or on none.");
    }
  }

  private static Keys keys(Value value) {
    Value block =
        value.isText()
            ? Value.block(
                value.key(),
                value.place(),
                List.of(Value.text("distribution", value.place(), value.text())))
            : value;
    Section section =
        block.section("distribution", "exponent", "hot-keys", "hot-requests", "order", "padding");
    KeyDistribution distribution =
        switch (section
            .get("distribution")
            .map(v -> v.choice(KeyKind.class))
            .orElse(KeyKind.UNIFORM)) {
          case UNIFORM -> new KeyDistribution.Uniform();
          case ZIPF -> new KeyDistribution.Zipf(exponent(section));
          case YCSB_ZIPFIAN -> new KeyDistribution.YcsbZipfian();
          case LATEST -> new KeyDistribution.Latest();
          case SEQUENTIAL -> new KeyDistribution.Sequential();
          case HOTSPOT ->
              new KeyDistribution.Hotspot(
                  share(section, "hot-keys", 0.2), share(section, "hot-requests", 0.8));
          case EXPONENTIAL -> exponential(section);
        };
    for (String key : List.of("exponent", "hot-keys", "hot-requests")) {
      if (!distribution.parameters().containsKey(key)) {
        refuse(section, key, distribution.label());
      }
    }
    return new Keys(
        distribution,
        section.get("order").map(v -> v.choice(Keys.Order.class)).orElse(Keys.Order.HASHED),
        section.get("padding").map(Limits::padding).orElse(1));
  }

  private static KeyDistribution exponential(Section section) {
    double hotKeys = share(section, "hot-keys", EXPONENTIAL_HOT_KEYS);
    if (hotKeys == 0) {
      throw section.require("hot-keys", "20%").invalid("it must be above 0%");
    }
    return new KeyDistribution.Exponential(
        hotKeys,
        section
            .get("hot-requests")
            .map(v -> Limits.properShare(v, v.parse(Units::share)))
            .orElse(0.95));
  }

  private static Values values(Value block) {
    Section section =
        block.section("fields", "size", "compressible", "field-prefix", "read", "update");
    return Limits.requireFit(
        new Values(
            section.get("fields").map(Limits::fields).orElse(10),
            section.get("field-prefix").map(Limits::fieldPrefix).orElse("field"),
            section
                .get("size")
                .map(v -> size(v, Limits::fieldBytes))
                .orElse(new SizeDistribution.Constant(100)),
            share(section, "compressible", 0),
            section.get("read").map(v -> v.choice(Values.Extent.class)).orElse(Values.Extent.ALL),
            section
                .get("update")
                .map(v -> v.choice(Values.Extent.class))
                .orElse(Values.Extent.ONE)),
        block);
  }

  private static SizeDistribution size(Value value, ToIntFunction<Value> length) {
    if (!value.isBlock()) {
      return new SizeDistribution.Constant(length.applyAsInt(value));
    }
    Section section = value.section("distribution", "min", "max", "exponent", "weights");
    Value name = section.require("distribution", "uniform");
    SizeKind kind = name.choice(SizeKind.class);
    if (kind != SizeKind.ZIPF) {
      refuse(section, "exponent", name.written());
    }
    if (kind == SizeKind.HISTOGRAM) {
      refuse(section, "min", name.written());
      refuse(section, "max", name.written());
      return histogram(section.require("weights", "{100: 9, 1000: 1}"), length);
    }
    refuse(section, "weights", name.written());
    int min = section.get("min").map(length::applyAsInt).orElse(1);
    int max = length.applyAsInt(section.require("max", "1000"));
    Limits.requireOrder(min, max, value);
    return switch (kind) {
      case ZIPF -> new SizeDistribution.Zipf(min, max, exponent(section));
      case YCSB_ZIPFIAN -> new SizeDistribution.YcsbZipfian(min, max);
      default -> new SizeDistribution.Uniform(min, max);
    };
  }

  private static SizeDistribution histogram(Value block, ToIntFunction<Value> length) {
    Map<Integer, Double> weights = new HashMap<>();
    for (Value entry : block.entries()) {
      int size = length.applyAsInt(Value.text("a length", entry.place(), entry.key()));
      if (weights.put(size, Limits.weight(entry)) != null) {
        throw entry.error("the length " + size + " has two weights. Keep one of them.");
      }
    }
    checkWeights(weights, block);
    weights.values().removeIf(weight -> weight == 0);
    return new SizeDistribution.Histogram(weights);
  }

  private static double exponent(Section section) {
    double exponent = section.get("exponent").map(v -> v.parse(Units::number)).orElse(0.99);
    if (exponent < 0 || exponent > MAX_EXPONENT) {
      throw section.require("exponent", "0.99").invalid("it must be from 0 to " + MAX_EXPONENT);
    }
    return exponent;
  }

  private static double share(Section section, String key, double otherwise) {
    return section.get(key).map(v -> v.parse(Units::share)).orElse(otherwise);
  }

  private static void refuse(Section section, String key, String distribution) {
    section
        .get(key)
        .ifPresent(
            value -> {
              throw value.error(
                  "the distribution %s has no \"%s\". Remove it, or name another distribution."
                      .formatted(distribution, key));
            });
  }
}
