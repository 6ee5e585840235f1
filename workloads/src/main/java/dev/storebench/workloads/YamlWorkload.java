package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Section;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.DistributionReader;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.WeightReader;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a workload in storebench's own form. */
final class YamlWorkload {
  static final List<String> KEYS =
      List.of(
          "name",
          "keys",
          "value",
          "mix",
          "scan-length",
          "scan-prefix",
          "ttl",
          "series",
          "records",
          "rate");
  static final SizeDistribution SCAN_LENGTH = new SizeDistribution.Uniform(1, 100);

  private YamlWorkload() {}

  static Reading read(Value block, String defaultName) {
    Section section = block.section(KEYS);
    Value nothing = Value.block("", block.place(), List.of());
    Value weights = section.require("mix", "{read: 95, update: 5}");
    Mix mix = mix(weights);
    PortableWorkload workload =
        new PortableWorkload(
            section.get("name").map(name -> name.text().strip()).orElse(defaultName),
            KeysReader.read(section.get("keys").orElse(nothing)),
            values(section.get("value").orElse(nothing)),
            mix,
            section
                .get("scan-length")
                .map(v -> DistributionReader.size(v, Limits::scanLength))
                .orElse(SCAN_LENGTH),
            section.get("scan-prefix").map(prefix -> scanPrefix(prefix, mix)).orElse(null),
            section.get("ttl").map(ttl -> ttl(ttl, mix)).orElse(Ttl.NONE),
            section.get("series").map(series -> series(series, mix)).orElse(Series.DEFAULT));
    boolean drains = workload.removesLoadedRecords() && !mix.has(Operation.UPSERT);
    String advice =
        workload.ttl().expires()
            ? ": the loaded records expire and this mix never writes them again, so more and more"
                + " requests will find nothing. Add upserts."
            : ": this mix deletes loaded records for good, so more and more requests will"
                + " find nothing. Add upserts, or at least as many inserts as deletes.";
    return new Reading(
        workload,
        drains ? List.of(weights.place() + advice) : List.of(),
        section.get("records"),
        section.get("rate"),
        Optional.empty(),
        Optional.empty());
  }

  private static SizeDistribution scanPrefix(Value value, Mix mix) {
    if (!mix.has(Operation.SCAN)) {
      throw value.error("this mix has no scan. Add one, or remove \"scan-prefix\".");
    }
    return DistributionReader.size(value, Limits::prefixBytes);
  }

  private static Ttl ttl(Value value, Mix mix) {
    if (!mix.has(Operation.Family.RECORDS)) {
      throw value.error("\"ttl\" is for records, and this mix has no request on them. Remove it.");
    }
    return Ttl.read(value);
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
    // The section refuses what is no operation, with the nearest name.
    block.section(Arrays.stream(Operation.values()).map(Operation::label).toList());
    return new Mix(WeightReader.weights(block, "an operation", key -> key.choice(Operation.class)));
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
                .map(v -> DistributionReader.size(v, Limits::fieldBytes))
                .orElse(new SizeDistribution.Constant(100)),
            section.get("compressible").map(v -> v.parse(Units::share)).orElse(0.0),
            section.get("read").map(v -> v.choice(Values.Extent.class)).orElse(Values.Extent.ALL),
            section
                .get("update")
                .map(v -> v.choice(Values.Extent.class))
                .orElse(Values.Extent.ONE)),
        block);
  }
}
