package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Bound;
import dev.storebench.adapters.api.Rows;
import dev.storebench.adapters.api.Statements;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.workloads.parameters.Draw;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one operation sends, in one model and language.
 *
 * @param references the declared parameters that it names
 * @param lists those of them that it goes through, row by row
 */
public record Script(List<Part> parts, Set<String> references, Set<String> lists)
    implements Serializable {
  /** How a part's statements are sent. */
  enum Manner {
    /** One after the other, each by itself. */
    IN_TURN,
    /** One after the other, in a transaction. */
    DIALOGUE,
    /** At once. */
    BATCH,
    /** At once, to take effect all or none. */
    ATOMIC_BATCH
  }

  record Part(Manner manner, List<Step> steps, String place) implements Serializable {
    boolean writes() {
      return steps.stream().anyMatch(step -> step.placed().statement().writes());
    }
  }

  public boolean writes() {
    return parts.stream().anyMatch(Part::writes);
  }

  /** Whether a statement needs an earlier one's answer, so that they cannot be sent in bulk. */
  public boolean usesRows() {
    return steps().anyMatch(Step::usesRows);
  }

  public boolean hasTransaction() {
    return parts.stream()
        .anyMatch(part -> part.manner() == Manner.DIALOGUE || part.manner() == Manner.ATOMIC_BATCH);
  }

  /** Where it starts. */
  public String place() {
    return parts.get(0).place();
  }

  public Inputs inputs(Draw draw) {
    Map<String, @Nullable Object> values = new HashMap<>();
    references.forEach(reference -> values.put(reference, draw.value(reference)));
    Map<String, Rows> rows = new HashMap<>();
    lists.forEach(list -> rows.put(list, draw.rows(list)));
    return new Inputs(values, rows);
  }

  /** Runs it. An error after a write may have taken effect, whatever the last statement did. */
  public Answer perform(Statements store, Inputs inputs) throws StoreException {
    return new Performance(inputs, false).of(this, store);
  }

  /** Runs it so that its reads see every acknowledged write, whatever {@code read-from} says. */
  public Answer performStrongest(Statements store, Inputs inputs) throws StoreException {
    return new Performance(inputs, true).of(this, store);
  }

  /** Has the server judge each statement, with null for what earlier answers would give. */
  public void check(Statements store, Inputs inputs) throws StoreException {
    for (Step step : steps().toList()) {
      try {
        store.check(new Bindings(inputs).sample(step));
      } catch (StoreException e) {
        throw step.placed().blame(e);
      }
    }
  }

  /** Its statements, for a bulk load. Only unless it {@link #usesRows()}. */
  public List<Bound> bound(Inputs inputs) throws StoreException {
    List<Bound> all = new ArrayList<>();
    for (Step step : steps().toList()) {
      all.addAll(new Bindings(inputs).bind(step));
    }
    return all;
  }

  /** The same error, with this script's place before the server's words. */
  public StoreException blame(StoreException error) {
    return Errors.at(place(), error);
  }

  Stream<Step> steps() {
    return parts.stream().flatMap(part -> part.steps().stream());
  }
}
