package dev.storebench.workloads;

import dev.storebench.adapters.api.Layout;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is asked of a store, apart from how many records there are and how fast requests come. */
public interface Workload extends Serializable {
  String name();

  /** The data model, for a workload that is one of several ways to serve the same requests. */
  default Optional<String> model() {
    return Optional.empty();
  }

  /** What the store must provide. */
  Layout layout();

  /** The operations that its requests may have. */
  List<NamedOperation> operations();

  /** Whether a request may find nothing through no fault of the store. */
  boolean missesExpected();

  /** Why a second trial on the same data would not do the same work. Empty if it would. */
  Optional<String> whyDataCannotBeShared();

  /** The mean size of a record's values together, without its key and field names. */
  long recordBytes();

  /** The share of those bytes that a compressor can remove. */
  double compressible();

  /** How many things are loaded, given the suite's {@code records}. */
  long loaded(long records);

  /** One line, such as "95% read, 5% update; uniform keys; 10 fields of 100 bytes". */
  String summary();

  /** Plain maps, text and numbers which, written as YAML, read back as this workload. */
  Map<String, Object> toTree();
}
