package dev.storebench.workloads.trace;

import dev.storebench.workloads.csv.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a trace keeps each thing.
 *
 * @param twitter whether it has Twitter's seven columns and no header
 * @param date beside a time of day
 */
record Columns(
    boolean twitter,
    Column time,
    Column date,
    Column operation,
    Column key,
    Column size,
    Column keySize,
    Column ttl) {
  static final int TWITTER_WIDTH = 7;

  private static final Column ABSENT = new Column(-1, 0);
  private static final Pattern LIKE_A_SIZE = Pattern.compile("(?!key).*(size|bytes|length).*");
  private static final Pattern LIKE_A_KEY = Pattern.compile("(?!.*key(size|bytes|len)).*key.*");

  /** Not "throttled" or "settling". */
  private static final Pattern LIKE_A_TTL =
      Pattern.compile(".*(ttl(?!e|ing)|timetolive|expir|exptime).*");

  /**
   * One column.
   *
   * @param unit in nanoseconds or bytes; 0 if the header names none
   */
  record Column(int place, long unit) {
    boolean present() {
      return place >= 0;
    }
  }

  static Columns of(Sheet sheet) {
    if (isTwitters(sheet.header())) {
      sheet.withoutHeader();
      return new Columns(
          true,
          new Column(0, 1_000_000_000),
          ABSENT,
          new Column(5, 0),
          new Column(1, 0),
          new Column(3, 0),
          new Column(2, 0),
          new Column(6, 0));
    }
    Column time = find(sheet, "time", Words.NANOSECONDS);
    Column date = find(sheet, "date", Map.of());
    Columns columns =
        new Columns(
            false,
            require(sheet, "time", time.present() ? time : date),
            time.present() ? date : ABSENT,
            require(sheet, "operation", find(sheet, "operation", Map.of())),
            require(sheet, "key", find(sheet, "key", Map.of())),
            find(sheet, "size", Words.BYTES),
            find(sheet, "key-size", Words.BYTES),
            find(sheet, "ttl", Words.NANOSECONDS));
    if (!columns.size.present()) {
      refuseLike(sheet, LIKE_A_SIZE, "the size of the value. If it is, name it size");
    }
    if (!columns.ttl.present()) {
      refuseLike(
          sheet,
          LIKE_A_TTL,
          "how long a record lives. If it is, name it ttl for seconds, or as in ttl_ms or"
              + " ttl_hours. If not, rename it");
    }
    if (!columns.keyIsSure(sheet)) {
      refuseSecondKey(sheet, sheet.header().get(columns.key.place()));
    }
    return columns;
  }

  /** A column of another name, such as "id", may number the rows. */
  boolean keyIsSure(Sheet sheet) {
    return twitter || Words.plain(sheet.header().get(key.place())).equals("key");
  }

  private static Stream<String> like(Sheet sheet, Pattern pattern) {
    return sheet.header().stream().filter(name -> pattern.matcher(Words.plain(name)).matches());
  }

  private static void refuseLike(Sheet sheet, Pattern pattern, String what) {
    Optional<String> name = like(sheet, pattern).findFirst();
    if (name.isPresent()) {
      throw sheet.error("\"" + name.get() + "\" may or may not be " + what + ".");
    }
  }

  private static void refuseSecondKey(Sheet sheet, String taken) {
    Optional<String> other =
        like(sheet, LIKE_A_KEY).filter(name -> !name.equals(taken)).findFirst();
    if (other.isPresent()) {
      throw sheet.error(
          "either \"%s\" or \"%s\" could be the key. Name the right one key."
              .formatted(taken, other.get()));
    }
  }

  /** One of its four numbers may be bad, so that the error is about that cell. */
  private static boolean isTwitters(List<String> cells) {
    int width = cells.size();
    return width >= TWITTER_WIDTH
        && IntStream.of(0, width - 5, width - 4, width - 1)
                .filter(place -> cells.get(place).matches("-?\\d.*"))
                .count()
            > 2;
  }

  private static Column find(Sheet sheet, String thing, Map<String, Long> units) {
    List<String> header = sheet.header().stream().map(Words::plain).toList();
    List<String> names = new ArrayList<>(Words.column(thing));
    if (thing.equals("time")) {
      // A unit alone, such as "seconds".
      names.add("");
    }
    for (String name : names) {
      List<Column> found = new ArrayList<>();
      for (int place = 0; place < header.size(); place++) {
        String cell = header.get(place);
        if (!cell.isEmpty() && cell.startsWith(name)) {
          String rest = cell.substring(name.length()).replaceFirst("^(in|utc$|gmt$)", "");
          if (rest.isEmpty() || units.containsKey(rest)) {
            found.add(new Column(place, units.getOrDefault(rest, 0L)));
          }
        }
      }
      if (found.size() > 1) {
        throw sheet.error(
            "both \"%s\" and \"%s\" could be the %s. Rename one of them."
                .formatted(
                    sheet.header().get(found.get(0).place()),
                    sheet.header().get(found.get(1).place()),
                    thing));
      }
      if (!found.isEmpty()) {
        return found.get(0);
      }
    }
    return ABSENT;
  }

  private static Column require(Sheet sheet, String thing, Column column) {
    if (!column.present()) {
      throw sheet.error(
          "no column is named \"%s\". A trace starts with a header such as time,operation,key,size, or has Twitter's seven columns and none."
              .formatted(thing));
    }
    return column;
  }
}
