package dev.storebench.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Something a user wrote under a key: text, a list or a block of keys. Each accessor returns the
 * type asked for or throws an {@link InputException} that names the place.
 */
public final class Value {
  sealed interface Content {}

  /** {@code written} is the text before variables were filled in: only it is ever quoted back. */
  record Text(String text, String written) implements Content {}

  record Items(List<Value> items) implements Content {}

  record Entries(List<Value> entries) implements Content {}

  private final String key;
  private final Place place;
  private final Content content;

  Value(String key, Place place, Content content) {
    this.key = key;
    this.place = place;
    this.content = content;
  }

  /** Text from a source other than YAML. */
  public static Value text(String key, Place place, String text) {
    return new Value(key, place, new Text(text, text));
  }

  /** A list made of other values. */
  public static Value list(String key, Place place, List<Value> items) {
    return new Value(key, place, new Items(List.copyOf(items)));
  }

  /** A block made of other values, each under its own key. */
  public static Value block(String key, Place place, List<Value> entries) {
    return new Value(key, place, new Entries(List.copyOf(entries)));
  }

  /** The key as it was written. The items of a list share their list's key. */
  public String key() {
    return key;
  }

  /** The same value under another key, for a short form that stands for a block. */
  public Value under(String otherKey) {
    return new Value(otherKey, place, content);
  }

  public Place place() {
    return place;
  }

  public boolean isText() {
    return content instanceof Text;
  }

  public boolean isBlock() {
    return content instanceof Entries;
  }

  /** An error about this value, to be thrown. */
  public InputException error(String problem) {
    return new InputException(place, problem);
  }

  /** The text, with each {@code ${VARIABLE}} filled in. Never empty. */
  public String text() {
    String text = textOrEmpty();
    if (text.isBlank()) {
      throw error("\"" + key + "\" has no value. Give it one, or remove it.");
    }
    return text;
  }

  /** The text, where an empty one has a meaning. */
  public String textOrEmpty() {
    return scalar().text();
  }

  /** The text as it stands in the file, which shows nothing of the environment. */
  public String written() {
    return scalar().written();
  }

  /** Converts the text. The parser's {@link IllegalArgumentException} says what to write. */
  public <T> T parse(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  /** An error that quotes the key and the value, and gives the advice. */
  public InputException invalid(String advice) {
    return error(key + " cannot be \"" + written() + "\": " + advice + ".");
  }

  public Duration duration(Duration least, Duration most) {
    Duration duration = parse(Units::duration);
    if (duration.compareTo(least) < 0 || duration.compareTo(most) > 0) {
      throw invalid("it must be from " + Units.format(least) + " to " + Units.format(most));
    }
    return duration;
  }

  public long count(long least, long most) {
    return within(parse(Units::count), least, most, "");
  }

  public long bytes(long least, long most) {
    return within(parse(Units::bytes), least, most, " bytes");
  }

  public boolean truth() {
    return switch (Names.normal(text())) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw invalid("write true or false");
    };
  }

  /** One of an enum's constants, in any letter case. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    List<String> names = constants.stream().map(Names::of).toList();
    int index = names.indexOf(Names.normal(text()));
    if (index < 0) {
      throw error(Names.unknown(key, written(), names));
    }
    return constants.get(index);
  }

  /** A path, which starts from the folder of the file that names it. */
  public Path path() {
    try {
      return place.folder().resolve(text());
    } catch (InvalidPathException e) {
      throw invalid("it is not a path on this system");
    }
  }

  /** The items of a list. Anything else counts as a list of one. */
  public List<Value> items() {
    return content instanceof Items list ? list.items() : List.of(this);
  }

  /** The entries of a block whose keys are the user's own, in the order written. */
  public List<Value> entries() {
    if (content instanceof Entries block) {
      return block.entries();
    }
    throw error(key + " must be a block of \"key: value\" lines, with a space after each colon.");
  }

  /** A block that may hold only the given keys, each once. */
  public Section section(String... keys) {
    return section(Arrays.asList(keys));
  }

  /** A block that may hold only the given keys, each once. */
  public Section section(Collection<String> keys) {
    Map<String, Value> byKey = new LinkedHashMap<>();
    for (Value entry : entries()) {
      String name = Names.normal(entry.key());
      if (!keys.contains(name)) {
        throw entry.error(Names.unknown("key", entry.key(), keys));
      }
      Value first = byKey.putIfAbsent(name, entry);
      if (first != null) {
        throw entry.repeats(first);
      }
    }
    return new Section(this, byKey);
  }

  InputException repeats(Value first) {
    return error("\"" + key + "\" is already given at " + first.place() + ". Keep one of them.");
  }

  private Text scalar() {
    if (content instanceof Text text) {
      return text;
    }
    throw error(key + " must be a single value, not a " + (isBlock() ? "block." : "list."));
  }

  private long within(long number, long least, long most, String unit) {
    if (number < least || number > most) {
      throw invalid("it must be from " + least + " to " + most + unit);
    }
    return number;
  }
}
