package dev.storebench.results.analysis;

import dev.storebench.results.raw.TrialEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A trial's events, looked up by type. */
record Events(List<TrialEvent> inOrder) {
  <T extends TrialEvent> Stream<T> all(Class<T> type) {
    return inOrder.stream().filter(type::isInstance).map(type::cast);
  }

  <T extends TrialEvent> Optional<T> first(Class<T> type, Predicate<T> wanted) {
    return all(type).filter(wanted).findFirst();
  }

  <T extends TrialEvent> Optional<T> last(Class<T> type) {
    return all(type).reduce((earlier, later) -> later);
  }
}
