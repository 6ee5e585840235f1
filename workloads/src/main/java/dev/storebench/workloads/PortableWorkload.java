package dev.storebench.workloads;

import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Operation;
import dev.storebench.config.YamlReader;
import dev.storebench.workloads.distributions.SizeDistribution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Generated requests on records, series and counters, which every store serves alike.
 *
 * @param scanPrefix how many of a key's first bytes a scan starts from; null for all
 */
public record PortableWorkload(
    String name,
    Keys keys,
    Values values,
    Mix mix,
    SizeDistribution scanLength,
    @Nullable SizeDistribution scanPrefix,
    Ttl ttl,
    Series series)
    implements Workload {
  /** The fields of a record, and the operations of the mix. */
  @Override
  public Layout layout() {
    return new Layout(
        IntStream.range(0, values.fields()).mapToObj(i -> values.fieldPrefix() + i).toList(),
        mix.weights().keySet(),
        ttl.expires());
  }

  @Override
  public List<NamedOperation> operations() {
    return NamedOperation.of(mix.weights().keySet());
  }

  @Override
  public double compressible() {
    return values.compressible();
  }

  @Override
  public long loaded(long records) {
    return new DataSet(this, records, 0).size();
  }

  @Override
  public boolean missesExpected() {
    return mix.has(Operation.DELETE) || ttl.expires();
  }

  /** Whether the loaded records themselves go, so that they cannot serve a second trial. */
  public boolean removesLoadedRecords() {
    return ttl.expires() || (mix.has(Operation.DELETE) && !mix.deletesItsInserts());
  }

  @Override
  public Optional<String> whyDataCannotBeShared() {
    if (removesLoadedRecords()) {
      return Optional.of("its records expire or are deleted");
    }
    return mix.has(Operation.APPEND) && mix.has(Operation.RANGE)
        ? Optional.of("each trial's ranges would also find what earlier trials appended")
        : Optional.empty();
  }

  @Override
  public long recordBytes() {
    return Math.round(values.fields() * values.size().mean());
  }

  @Override
  public String summary() {
    return mix.summary()
        + "; "
        + keys.summary()
        + (scanPrefix == null ? "" : "; scans from a prefix")
        + "; "
        + values.fields()
        + (values.fields() == 1 ? " field of " : " fields of ")
        + Math.round(values.size().mean())
        + (values.size() instanceof SizeDistribution.Constant ? " bytes" : " bytes on average")
        + (values.compressible() == 0
            ? ""
            : ", " + Mix.percent(values.compressible()) + " compressible")
        + (ttl.expires() ? "; ttl " + ttl.summary() : "")
        + (mix.has(Operation.Family.SERIES) ? "; " + series.count() + " series" : "");
  }

  @Override
  public Map<String, Object> toTree() {
    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("name", YamlReader.literal(name));
    tree.put("keys", keys.toTree());
    tree.put("value", values.toTree());
    tree.put("mix", mix.toTree());
    tree.put("scan-length", scanLength.toTree());
    if (scanPrefix != null) {
      tree.put("scan-prefix", scanPrefix.toTree());
    }
    if (ttl.expires()) {
      tree.put("ttl", ttl.toTree());
    }
    if (mix.has(Operation.Family.SERIES)) {
      tree.put("series", series.toTree());
    }
    return tree;
  }
}
