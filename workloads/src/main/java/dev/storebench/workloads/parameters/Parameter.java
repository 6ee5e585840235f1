package dev.storebench.workloads.parameters;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One declared parameter.
 *
 * @param slot its position among all, which is after those of its inputs
 * @param inputs all that it refers to
 * @param of what its chance is a function of, or null for the request's place
 * @param format what turns its times into text, or null
 */
record Parameter(
    int slot,
    String name,
    Kind kind,
    List<Reference> inputs,
    @Nullable Reference of,
    @Nullable TimeFormat format,
    boolean isUnique)
    implements Serializable {

  /** Each of its parts. */
  List<Reference> references() {
    return kind.parts().keySet().stream().sorted().map(part -> new Reference(this, part)).toList();
  }
}
