package dev.storebench.adapters.redis;

import static java.util.Objects.requireNonNull;

import dev.storebench.adapters.api.StoreException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What COMMAND INFO says of a command's arguments. Its rules find the keys among any number of
 * them, so the server is asked only once.
 *
 * @param leastWords the command's own name included
 */
record Signature(int leastWords, List<Run> runs) {
  private static final int KEY_SPECS = 8;

  /** A run of keys, in the terms of Redis's key specifications. */
  record Run(Start start, Extent extent, int step) {}

  /** Where a run starts: at the index, or with a keyword just after it, sought from the index. */
  record Start(int index, String keyword) {
    /** Past the last word if the keyword is absent. */
    int in(List<byte[]> words) {
      if (keyword.isEmpty()) {
        return index;
      }
      int i = index < 0 ? words.size() + index : index;
      for (; i > 0 && i < words.size(); i += index < 0 ? -1 : 1) {
        if (Replies.text(words.get(i)).equalsIgnoreCase(keyword)) {
          return i + 1;
        }
      }
      return words.size();
    }
  }

  sealed interface Extent {}

  /** Up to a last key, counted from the end if negative; then a limit of 2 takes the first half. */
  record Range(int last, int limit) implements Extent {}

  /** As many as an argument says. Both places count from the start. */
  record Counted(int countAt, int firstAt) implements Extent {}

  /** Reads one entry of COMMAND INFO. */
  static Signature of(String name, List<?> info) throws StoreException {
    int leastWords = Math.abs(number(info.get(1)));
    int first = number(info.get(3));
    int last = number(info.get(4));
    boolean movable =
        ((List<?>) info.get(2)).stream().map(Replies::text).anyMatch("movablekeys"::equals);
    // The language refuses those options of SORT that name more keys.
    if (!movable || name.startsWith("sort")) {
      Range range = new Range(last < 0 ? last : last - first, 0);
      Run run = new Run(new Start(first, ""), range, number(info.get(5)));
      return new Signature(leastWords, first == 0 ? List.of() : List.of(run));
    }
    if (info.size() <= KEY_SPECS) {
      throw Errors.unsent("only Redis 7 and later say where '" + name + "' has its keys");
    }
    List<Run> runs = new ArrayList<>();
    for (Object spec : (List<?>) info.get(KEY_SPECS)) {
      runs.add(run(name, map(spec)));
    }
    return new Signature(leastWords, List.copyOf(runs));
  }

  /** The places of the keys among a command's words. */
  BitSet keys(List<byte[]> words) {
    BitSet keys = new BitSet();
    for (Run run : runs) {
      int first = run.start().in(words);
      long last = -1;
      if (run.extent() instanceof Range range) {
        int end = range.limit() > 1 ? first + (words.size() - first) / range.limit() : words.size();
        last = (range.last() < 0 ? end : first) + (long) range.last();
      } else if (run.extent() instanceof Counted counted) {
        long count = count(words, first + counted.countAt());
        first += counted.firstAt();
        last = first + (count - 1) * run.step();
      }
      for (int i = first; i <= last && i < words.size(); i += run.step()) {
        keys.set(i);
      }
    }
    return keys;
  }

  /** Without a count there are no keys, and the server refuses the command. */
  private static int count(List<byte[]> words, int index) {
    try {
      return index < words.size() ? Integer.parseInt(Replies.text(words.get(index))) : 0;
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  private static Run run(String name, Map<String, Object> spec) throws StoreException {
    Map<String, Object> begin = map(map(spec.get("begin_search")).get("spec"));
    Map<String, Object> find = map(map(spec.get("find_keys")).get("spec"));
    if (begin.isEmpty() || find.isEmpty()) {
      throw Errors.unsent("Redis does not say where '" + name + "' has its keys");
    }
    return new Run(
        begin.containsKey("keyword")
            ? new Start(number(begin.get("startfrom")), Replies.text(begin.get("keyword")))
            : new Start(number(begin.get("index")), ""),
        find.containsKey("lastkey")
            ? new Range(number(find.get("lastkey")), number(find.get("limit")))
            : new Counted(number(find.get("keynumidx")), number(find.get("firstkey"))),
        number(find.get("keystep")));
  }

  private static Map<String, Object> map(@Nullable Object reply) {
    List<?> flat = Replies.flat(reply);
    Map<String, Object> map = new HashMap<>();
    for (int i = 0; i < flat.size(); i += 2) {
      map.put(Replies.text(flat.get(i)), flat.get(i + 1));
    }
    return map;
  }

  private static int number(@Nullable Object reply) {
    return ((Long) requireNonNull(reply)).intValue();
  }
}
