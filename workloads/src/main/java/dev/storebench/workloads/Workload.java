package dev.storebench.workloads;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.workloads.distributions.KeyDistribution;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** What is asked of a store, apart from how many records there are and how fast requests come. */
public record Workload(String name, Keys keys, Values values, Mix mix, SizeDistribution scanLength)
    implements Serializable {
  /** The fields of a record, and the operations of the mix. */
  public Layout layout() {
    return new Layout(
        IntStream.range(0, values.fields()).mapToObj(i -> values.fieldPrefix() + i).toList(),
        mix.weights().keySet());
  }

  /** Whether a record can be absent through no fault of the store. */
  public boolean removesRecords() {
    return mix.has(Operation.DELETE);
  }

  /** The mean size of a record's values together, without its key and field names. */
  public long recordBytes() {
    return Math.round(values.fields() * values.size().mean());
  }

  /** One line, such as "95% read, 5% update; uniform keys; 10 fields of 100 bytes". */
  public String summary() {
    return mix.summary()
        + "; "
        + keys.distribution().label()
        + (keys.distribution() instanceof KeyDistribution.Zipf zipf
            ? "(" + zipf.exponent() + ")"
            : "")
        + " keys; "
        + values.fields()
        + (values.fields() == 1 ? " field of " : " fields of ")
        + Math.round(values.size().mean())
        + (values.size() instanceof SizeDistribution.Constant ? " bytes" : " bytes on average")
        + (values.compressible() == 0
            ? ""
            : ", " + Mix.percent(values.compressible()) + " compressible");
  }

  /** Plain maps, text and numbers which, written as YAML, read back as this workload. */
  public Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    // A second dollar sign keeps what looks like a variable from being filled in.
    tree.put("name", name.replaceAll("\\$\\{[A-Za-z_]\\w*}", "\\$$0"));
    tree.put("keys", keys.toTree());
    tree.put("value", values.toTree());
    tree.put("mix", mix.toTree());
    tree.put("scan-length", scanLength.toTree());
    return tree;
  }
}
