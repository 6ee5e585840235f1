package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.StatementException;
import dev.storebench.adapters.mongodb.Template.Constant;
import dev.storebench.adapters.mongodb.Template.Items;
import dev.storebench.adapters.mongodb.Template.Members;
import dev.storebench.adapters.mongodb.Template.Parameter;
import dev.storebench.adapters.mongodb.Template.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.BSONException;
import org.bson.BsonRegularExpression;
import org.bson.BsonValue;
import org.bson.json.JsonParseException;

/**
 * Reads documents in relaxed Extended JSON, one after another. The driver's reader knows no
 * parameters, comments or lines, and keeps only the last of two equal keys.
 */
final class Parser {
  /** MongoDB stores 100 levels, and a command adds some. */
  private static final int DEEPEST = 150;

  private static final Pattern BLANK =
      Pattern.compile("(?:[\\s\\h\\uFEFF]++|//.*+|/\\*(?s:.*?)\\*/)*+");
  private static final Pattern TEXT =
      Pattern.compile("\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'");
  private static final Pattern WORD = Pattern.compile("(?U)[\\w$.]+");
  private static final Pattern SCALAR =
      Pattern.compile(
          "(?:-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?|true|false|null|-?Infinity|NaN)(?![\\w.])");
  private static final Pattern REGEX = Pattern.compile("/((?:[^/\\\\\\n]++|\\\\.)++)/([a-z]*)");
  private static final Pattern PARAMETER =
      Pattern.compile(":([A-Za-z_]\\w*(?:\\.[A-Za-z_]\\w*){0,2})");
  private static final Pattern FUNCTION = Pattern.compile("(?:new\\s+)?(\\w+)\\s*\\(");
  private static final Set<String> RARE_TYPES =
      Set.of("$binary", "$regularExpression", "$timestamp", "$minKey", "$maxKey");

  private final String text;
  private final List<String> parameters = new ArrayList<>();
  private int at;
  private int countedTo;
  private int line;

  /** One document, with its text and the line on which that starts. */
  record Source(String text, int line, List<String> parameters, Members document) {}

  Parser(String text) {
    this.text = text;
  }

  List<Source> documents() {
    List<Source> sources = new ArrayList<>();
    while (true) {
      if (take(';') || take(',')) {
        continue;
      }
      if (at == text.length()) {
        return sources;
      }
      int start = at;
      int firstLine = line();
      if (!take('{')) {
        throw error(
            Shell.advice(text.substring(at))
                .orElse(expected("a command such as {find: \"carts\"}")));
      }
      parameters.clear();
      Members document = members(1);
      sources.add(
          new Source(text.substring(start, at), firstLine, List.copyOf(parameters), document));
    }
  }

  private Members members(int depth) {
    Map<String, Template> members = new LinkedHashMap<>();
    while (!take('}')) {
      String key = key();
      if (members.containsKey(key)) {
        throw error("\"" + key + "\" is there twice; give it one value, such as {$gte: 1, $lt: 9}");
      }
      if (!take(':')) {
        throw error(expected("a colon after \"" + key + "\""));
      }
      members.put(key, value(depth));
      separator('}');
    }
    return new Members(members);
  }

  private Items items(int depth) {
    List<Template> items = new ArrayList<>();
    while (!take(']')) {
      items.add(value(depth));
      separator(']');
    }
    return new Items(items);
  }

  private void separator(char end) {
    if (!take(',') && !text.startsWith(String.valueOf(end), at)) {
      throw error(expected("a comma or " + end));
    }
  }

  private String key() {
    Optional<MatchResult> quoted = take(TEXT);
    if (quoted.isPresent()) {
      return json(quoted.get().group()).asString().getValue();
    }
    if (take(PARAMETER).isPresent()) {
      throw error("a parameter can be a value, but not the name of a field");
    }
    return take(WORD).orElseThrow(() -> error(expected("the name of a field, or }"))).group();
  }

  private Template value(int depth) {
    if (depth > DEEPEST) {
      throw error("the command is nested more than " + DEEPEST + " levels deep");
    }
    if (take('{')) {
      return typed(members(depth + 1));
    }
    if (take('[')) {
      return items(depth + 1);
    }
    return take(PARAMETER)
        .map(name -> parameter(name.group(1)))
        .or(() -> take(TEXT).or(() -> take(SCALAR)).map(found -> new Constant(json(found.group()))))
        .or(
            () ->
                take(REGEX)
                    .map(
                        found ->
                            new Constant(
                                new BsonRegularExpression(found.group(1), found.group(2)))))
        .or(() -> take(FUNCTION).map(name -> call(name.group(1), depth)))
        .orElseThrow(
            () ->
                error(
                    take(WORD)
                        .map(word -> bare(word.group()))
                        .orElseGet(() -> expected("a value"))));
  }

  private static String bare(String word) {
    return word
        + " is no value; write \""
        + word
        + "\" for text, or field: :"
        + word
        + " for a parameter";
  }

  private Template parameter(String name) {
    if (!parameters.contains(name)) {
      parameters.add(name);
    }
    return new Parameter(parameters.indexOf(name), name, null, Place.DATA);
  }

  private Template call(String function, int depth) {
    Conversion conversion =
        Conversion.ofFunction(function)
            .orElseThrow(
                () -> error(function + "() is not known; write the value in Extended JSON"));
    if (take(')')) {
      throw error(function + "() would be the same for every request; write a parameter instead");
    }
    Template argument = value(depth + 1);
    if (!take(')')) {
      throw error(expected(")"));
    }
    return converted(conversion, argument);
  }

  /** Extended JSON writes a value of a type that JSON lacks as a document with one key. */
  private Template typed(Members document) {
    if (document.members().size() != 1) {
      return document;
    }
    String key = document.firstKey();
    if (RARE_TYPES.contains(key)) {
      try {
        return new Constant(json(document.fill(List.of(), "").toJson()));
      } catch (IndexOutOfBoundsException e) {
        throw error(key + " takes no parameter");
      }
    }
    return Conversion.ofKey(key)
        .map(conversion -> converted(conversion, document.members().values().iterator().next()))
        .orElse(document);
  }

  private Template converted(Conversion conversion, Template argument) {
    if (argument instanceof Parameter parameter) {
      return new Parameter(parameter.index(), parameter.name(), conversion, Place.DATA);
    }
    if (!(argument instanceof Constant constant)) {
      throw error("a type is given to text, a number or a parameter, as in {$oid: :id}");
    }
    try {
      return new Constant(conversion.apply(constant.value()));
    } catch (IllegalArgumentException e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  private BsonValue json(String value) {
    try {
      return Values.parse("{v: " + value + "}");
    } catch (JsonParseException | IllegalArgumentException | BSONException e) {
      throw error("cannot read " + value + ": " + e.getMessage());
    }
  }

  /** Passes over blanks and comments, also when the character is not there. */
  private boolean take(char wanted) {
    take(BLANK);
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private Optional<MatchResult> take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    at = matcher.end();
    return Optional.of(matcher);
  }

  private String expected(String what) {
    String rest =
        text.substring(at, Math.min(text.length(), at + 20)).lines().findFirst().orElse("");
    return "expected " + what + (at == text.length() ? ", but the text ends" : " at: " + rest);
  }

  private int line() {
    while (countedTo < at) {
      line += text.charAt(countedTo++) == '\n' ? 1 : 0;
    }
    return line;
  }

  private StatementException error(String message) {
    return new StatementException(line(), message);
  }
}
