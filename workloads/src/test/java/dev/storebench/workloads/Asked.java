package dev.storebench.workloads;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Operation;
import dev.storebench.adapters.api.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.Vector;
import site.ycsb.ByteIterator;
import site.ycsb.DB;
import site.ycsb.Status;

/** What YCSB or storebench asked of a store: how often each subject had each value. */
final class Asked extends DB {
  /** A key that was neither known nor inserted, or all fields. */
  static final int OTHER = -1;

  /**
   * A request adds at most 1 to a count. So by Hoeffding's bound two counts a and b from one
   * distribution lie 8 sqrt(a + b) apart with a chance below 2 exp(-32), or 3e-14. All tests
   * together make under a million comparisons.
   */
  private static final double MARGIN = 8;

  final List<String> inserted = new ArrayList<>();
  private final Map<String, Map<Integer, Integer>> counts = new HashMap<>();
  private final Map<String, Integer> places = new HashMap<>();
  private final boolean byAge;

  /**
   * Counts a key under its place among the known and the inserted ones.
   *
   * @param byAge whether that place counts back from the newest
   */
  Asked(List<String> known, boolean byAge) {
    known.forEach(key -> places.put(key, places.size()));
    this.byAge = byAge;
  }

  Map<Integer, Integer> of(String subject) {
    return counts.getOrDefault(subject, Map.of());
  }

  /**
   * The subjects in which the two differ beyond chance: at one value, or in all values up to one or
   * from one on. The sums show a wrong slope that no single value would.
   */
  SortedSet<String> differences(Asked other) {
    SortedSet<String> subjects = new TreeSet<>(counts.keySet());
    subjects.addAll(other.counts.keySet());
    subjects.removeIf(subject -> alike(of(subject), other.of(subject)));
    return subjects;
  }

  private static boolean alike(Map<Integer, Integer> first, Map<Integer, Integer> second) {
    TreeSet<Integer> values = new TreeSet<>(first.keySet());
    values.addAll(second.keySet());
    for (Set<Integer> order : List.of(values, values.descendingSet())) {
      int firstSum = 0;
      int secondSum = 0;
      for (int value : order) {
        int a = first.getOrDefault(value, 0);
        int b = second.getOrDefault(value, 0);
        firstSum += a;
        secondSum += b;
        if (apart(a, b) || apart(firstSum, secondSum)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean apart(int a, int b) {
    return Math.abs(a - b) > MARGIN * Math.sqrt(a + b);
  }

  /** Counts a request of ours as the calls that YCSB would make for it. */
  void add(Request request) {
    String key = request.key().toString();
    Operation operation = request.operation();
    boolean both = operation == Operation.READ_MODIFY_WRITE;
    if (both || operation == Operation.READ || operation == Operation.SCAN) {
      countKey(operation == Operation.SCAN ? "scan" : "read", key);
      count("read field", request.readFields().count() == 1 ? request.readFields().from() : OTHER);
    }
    if (operation == Operation.SCAN) {
      count("scan length", request.limit());
    }
    if (both || operation == Operation.UPDATE) {
      countKey("update", key);
    }
    if (operation == Operation.INSERT) {
      countInsert(key);
    }
    if (both || operation == Operation.UPDATE || operation == Operation.INSERT) {
      Fields fields = request.writtenFields();
      for (int field = fields.from(); field < fields.to(); field++) {
        count("field" + field, request.value(field).length());
      }
    }
  }

  @Override
  public Status read(String table, String key, Set<String> fields, Map<String, ByteIterator> out) {
    countKey("read", key);
    return countRead(fields);
  }

  @Override
  public Status scan(
      String table,
      String key,
      int limit,
      Set<String> fields,
      Vector<HashMap<String, ByteIterator>> out) {
    countKey("scan", key);
    count("scan length", limit);
    return countRead(fields);
  }

  @Override
  public Status update(String table, String key, Map<String, ByteIterator> values) {
    countKey("update", key);
    return countSizes(values);
  }

  @Override
  public Status insert(String table, String key, Map<String, ByteIterator> values) {
    countInsert(key);
    return countSizes(values);
  }

  @Override
  public Status delete(String table, String key) {
    throw new AssertionError("YCSB's core workload has no deletes");
  }

  private Status countRead(Set<String> fields) {
    count(
        "read field",
        fields == null ? OTHER : Integer.parseInt(String.join("", fields).replace("field", "")));
    return Status.OK;
  }

  private Status countSizes(Map<String, ByteIterator> values) {
    values.forEach((field, value) -> count(field, (int) value.bytesLeft()));
    return Status.OK;
  }

  private void countInsert(String key) {
    inserted.add(key);
    places.put(key, places.size());
    count("insert", 0);
  }

  private void countKey(String operation, String key) {
    Integer place = places.get(key);
    count(operation, place == null ? OTHER : byAge ? places.size() - 1 - place : place);
  }

  private void count(String subject, int value) {
    counts.computeIfAbsent(subject, absent -> new HashMap<>()).merge(value, 1, Integer::sum);
  }
}
