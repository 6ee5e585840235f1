package dev.storebench.engine.usage;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Who descends from whom. It looks up a process only when it is new: the JDK's {@code descendants}
 * would read every process of the machine for each node, each second.
 */
final class Lineage {
  /** For each process, itself and then its ancestors as they were when it was first seen. */
  private final Map<Long, List<Long>> lines = new HashMap<>();

  void update(Collection<Long> pids) {
    lines.keySet().retainAll(new HashSet<>(pids));
    pids.forEach(pid -> lines.computeIfAbsent(pid, Lineage::lineOf));
  }

  /** The process and its descendants, parents before their children. */
  List<Long> family(long root) {
    return lines.values().stream()
        .filter(line -> line.contains(root))
        .sorted(Comparator.comparingInt(List::size))
        .map(line -> line.get(0))
        .toList();
  }

  private static List<Long> lineOf(long pid) {
    return Stream.iterate(
            ProcessHandle.of(pid), Optional::isPresent, each -> each.flatMap(ProcessHandle::parent))
        .map(each -> each.orElseThrow().pid())
        .toList();
  }
}
