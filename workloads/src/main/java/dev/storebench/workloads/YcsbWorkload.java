package dev.storebench.workloads;

import dev.storebench.adapters.api.Operation;
import dev.storebench.config.Units;
import dev.storebench.config.Value;
import dev.storebench.workloads.distributions.DistributionReader;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SizeDistribution;
import dev.storebench.workloads.distributions.WeightReader;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives YCSB's properties the meaning and the defaults that its CoreWorkload gives them. */
final class YcsbWorkload {
  private enum KeyKind {
    UNIFORM,
    ZIPFIAN,
    LATEST,
    HOTSPOT,
    EXPONENTIAL,
    SEQUENTIAL
  }

  private enum FieldLengthKind {
    CONSTANT,
    UNIFORM,
    ZIPFIAN,
    HISTOGRAM
  }

  private enum ScanLengthKind {
    UNIFORM,
    ZIPFIAN
  }

  private final YcsbProperties properties;
  private final List<String> warnings;

  YcsbWorkload(YcsbProperties properties) {
    this.properties = properties;
    warnings = new ArrayList<>(properties.warnings());
  }

  Reading read(String name) {
    PortableWorkload workload = workload(name, mix());
    warnOfWhatIsIgnored();
    return new Reading(
        workload,
        warnings,
        positive("recordcount"),
        positive("target"),
        properties.get("threadcount"),
        positive("maxexecutiontime")
            .map(v -> Value.text(v.key(), v.place(), v.parse(Units::number).longValue() + "s")));
  }

  PortableWorkload workload(String name, Mix mix) {
    Value type = valueOr("workload", "CoreWorkload");
    if (!type.text().matches("((site|com\\.yahoo)\\.ycsb\\.workloads\\.)?CoreWorkload")) {
      throw type.invalid("only site.ycsb.workloads.CoreWorkload can be run");
    }
    SizeDistribution scanLength = scanLength();
    return new PortableWorkload(
        name,
        keys(),
        values(),
        mix,
        mix.has(Operation.SCAN) ? scanLength : YamlWorkload.SCAN_LENGTH,
        null,
        Ttl.NONE,
        Series.DEFAULT);
  }

  List<String> warnings() {
    return warnings;
  }

  Mix mix() {
    Map<Operation, Double> weights = new EnumMap<>(Operation.class);
    weights.put(Operation.READ, WeightReader.weight(valueOr("readproportion", "0.95")));
    weights.put(Operation.UPDATE, WeightReader.weight(valueOr("updateproportion", "0.05")));
    weights.put(Operation.INSERT, WeightReader.weight(valueOr("insertproportion", "0")));
    weights.put(Operation.SCAN, WeightReader.weight(valueOr("scanproportion", "0")));
    weights.put(
        Operation.READ_MODIFY_WRITE,
        WeightReader.weight(valueOr("readmodifywriteproportion", "0")));
    WeightReader.requireAWeight(weights, valueOr("readproportion", "0"));
    Mix mix = new Mix(weights);
    List<String> implied =
        List.of("readproportion", "updateproportion").stream()
            .filter(name -> properties.get(name).isEmpty())
            .toList();
    if (!implied.isEmpty()) {
      warn(
          properties.file(),
          "YCSB's default weights (read 0.95, update 0.05) apply where a file leaves them out, so"
              + " the mix is "
              + mix.summary()
              + ". To change that, set "
              + String.join(" and ", implied)
              + ".");
    }
    return mix;
  }

  private Keys keys() {
    KeyDistribution distribution =
        switch (valueOr("requestdistribution", "uniform").choice(KeyKind.class)) {
          case UNIFORM -> new KeyDistribution.Uniform();
          case ZIPFIAN -> new KeyDistribution.YcsbZipfian();
          case LATEST -> new KeyDistribution.Latest();
          case SEQUENTIAL -> new KeyDistribution.Sequential();
          case HOTSPOT ->
              new KeyDistribution.Hotspot(
                  valueOr("hotspotdatafraction", "0.2").parse(Units::share),
                  valueOr("hotspotopnfraction", "0.8").parse(Units::share));
          case EXPONENTIAL -> exponential();
        };
    return new Keys(
        distribution,
        null,
        Keys.Form.NUMBERS,
        valueOr("insertorder", "hashed").choice(Keys.Order.class),
        Limits.padding(valueOr("zeropadding", "1")),
        0);
  }

  private KeyDistribution exponential() {
    Value fraction = valueOr("exponential.frac", "" + DistributionReader.EXPONENTIAL_HOT_KEYS);
    double hotKeys = fraction.parse(Units::share);
    if (hotKeys == 0) {
      throw fraction.invalid("it must be above 0");
    }
    Value percentile = valueOr("exponential.percentile", "95");
    return new KeyDistribution.Exponential(
        hotKeys, DistributionReader.properShare(percentile, percentile.parse(Units::number) / 100));
  }

  private Values values() {
    Value greatest = valueOr("fieldlength", "100");
    int min = Limits.fieldBytes(valueOr("minfieldlength", "1"));
    int max = Limits.fieldBytes(greatest);
    FieldLengthKind kind =
        valueOr("fieldlengthdistribution", "constant").choice(FieldLengthKind.class);
    if (kind == FieldLengthKind.UNIFORM || kind == FieldLengthKind.ZIPFIAN) {
      DistributionReader.requireOrder(min, max, greatest);
    }
    SizeDistribution size =
        switch (kind) {
          case CONSTANT -> new SizeDistribution.Constant(max);
          case UNIFORM -> new SizeDistribution.Uniform(min, max);
          case ZIPFIAN -> new SizeDistribution.YcsbZipfian(min, max);
          case HISTOGRAM -> YcsbHistogram.read(valueOr("fieldlengthhistogram", "hist.txt").path());
        };
    return Limits.requireFit(
        new Values(
            Limits.fields(valueOr("fieldcount", "10")),
            Limits.fieldPrefix(valueOr("fieldnameprefix", "field")),
            size,
            0,
            valueOr("readallfields", "true").truth() ? Values.Extent.ALL : Values.Extent.ONE,
            valueOr("writeallfields", "false").truth() ? Values.Extent.ALL : Values.Extent.ONE),
        greatest);
  }

  private SizeDistribution scanLength() {
    Value greatest = valueOr("maxscanlength", "1000");
    int min = Limits.scanLength(valueOr("minscanlength", "1"));
    int max = Limits.scanLength(greatest);
    DistributionReader.requireOrder(min, max, greatest);
    return switch (valueOr("scanlengthdistribution", "uniform").choice(ScanLengthKind.class)) {
      case UNIFORM -> new SizeDistribution.Uniform(min, max);
      case ZIPFIAN -> new SizeDistribution.YcsbZipfian(min, max);
    };
  }

  private void warnOfWhatIsIgnored() {
    positive("operationcount")
        .ifPresent(v -> warn(v, "operationcount is not a limit here: a trial lasts its duration."));
    long records = valueOr("recordcount", "0").parse(Units::count);
    positive("insertstart")
        .or(() -> positive("insertcount").filter(v -> v.parse(Units::count) != records))
        .ifPresent(
            v -> warn(v, "insertstart and insertcount are not used: all records are loaded."));
    properties
        .get("dataintegrity")
        .filter(Value::truth)
        .ifPresent(v -> warn(v, "dataintegrity is not used: what reads return is not compared."));
  }

  /** A count, unless it is left out or 0, which to YCSB means no limit. */
  private Optional<Value> positive(String name) {
    return properties.get(name).filter(value -> value.parse(Units::count) > 0);
  }

  private Value valueOr(String name, String otherwise) {
    return properties.get(name).orElse(Value.text(name, properties.file().place(), otherwise));
  }

  private void warn(Value where, String message) {
    warnings.add(where.place() + ": " + message);
  }
}
