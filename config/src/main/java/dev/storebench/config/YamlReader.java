package dev.storebench.config;

import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads YAML into {@link Value}s. Scalars stay text until a typed accessor asks for them, so YAML's
 * own guesses at types ({@code no}, {@code 010}) never apply.
 */
public final class YamlReader {
  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_TEXT = 8 << 20;
  private static final Pattern VARIABLE = Pattern.compile("(\\$?)\\$\\{([A-Za-z_]\\w*)}");

  private final Map<String, String> environment;

  /** A reader that fills in {@code ${NAME}} from these variables. {@code $${NAME}} stays text. */
  public YamlReader(Map<String, String> environment) {
    this.environment = environment;
  }

  /** What to write so that it is read as this very text, with no variable filled in. */
  public static String literal(String text) {
    return VARIABLE.matcher(text).replaceAll("\\$$0");
  }

  /** Reads a file. The key says what it holds, such as "suite", for error messages. */
  public Value read(String key, Path file) {
    return read(key, Place.of(file), new StringReader(TextFile.read(file)));
  }

  /** Reads YAML from any source, such as a built-in suite. */
  public Value read(String key, Place source, Reader text) {
    return new Document(source, true).read(key, text);
  }

  /** Reads a flag's value: YAML if it starts a list or a block, and otherwise plain text. */
  public Value flag(String key, String flag, String text) {
    Place place = Place.of(flag);
    Document document = new Document(place, false);
    return text.startsWith("{") || text.startsWith("[")
        ? document.read(key, new StringReader(text))
        : document.scalar(key, place, text);
  }

  private String variable(Place place, String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new InputException(
          place, "the environment variable " + name + " is not set. Export it, or write a value.");
    }
    return value;
  }

  /** One pass over one document, which counts values and text so that nothing multiplies them. */
  private final class Document {
    private final Place source;
    private final boolean hasLines;
    private int values;
    private long characters;

    Document(Place source, boolean hasLines) {
      this.source = source;
      this.hasLines = hasLines;
    }

    Value read(String key, Reader text) {
      LoaderOptions options = new LoaderOptions();
      options.setMaxAliasesForCollections(MAX_VALUES);
      Node root;
      try {
        root =
            new Composer(new BoundedParser(text, options), new Resolver(), options).getSingleNode();
      } catch (MarkedYAMLException e) {
        // The exception's own message quotes the line, which may hold a password.
        throw new InputException(at(e.getProblemMark()), syntaxError(e));
      } catch (YAMLException e) {
        throw new InputException(source, "this is not valid YAML: " + e.getMessage());
      } catch (NumberFormatException e) {
        // SnakeYAML lets this out for a \\u or \\U escape that is cut short or out of range.
        throw new InputException(
            source, "a backslash in double quotes starts an escape. Use single quotes.");
      }
      if (root == null) {
        throw new InputException(source, "the file is empty.");
      }
      return convert(key, at(root.getStartMark()), root, 0);
    }

    private String syntaxError(MarkedYAMLException e) {
      String problem = e.getProblem();
      if (problem.contains("(TAB)")) {
        return "YAML does not allow a tab here. Indent with spaces.";
      }
      if (problem.contains("alias") || problem.contains("tag")) {
        return "a value that starts with * or ! must be in quotes.";
      }
      Mark start = e.getContextMark();
      return "this is not valid YAML: "
          + problem
          + (hasLines && start != null
              ? ", " + e.getContext() + " that starts at line " + (start.getLine() + 1)
              : "")
          + ". Check the indentation, and put text that holds { } [ ] : or # in quotes.";
    }

    private Place at(Mark mark) {
      return hasLines ? source.atLine(mark.getLine() + 1) : source;
    }

    private Value convert(String key, Place place, Node node, int depth) {
      if (++values > MAX_VALUES || depth > MAX_DEPTH) {
        throw pastTheLimits(place);
      }
      if (node.getTag().getValue().startsWith("!")) {
        throw new InputException(place, "a value that starts with ! must be in quotes.");
      }
      if (node instanceof SequenceNode sequence) {
        List<Value> items = new ArrayList<>();
        for (Node item : sequence.getValue()) {
          items.add(convert(key, at(item.getStartMark()), item, depth + 1));
        }
        return Value.list(key, place, items);
      }
      if (node instanceof MappingNode mapping) {
        return Value.block(key, place, entries(mapping, depth));
      }
      return scalar(key, place, ((ScalarNode) node).getValue());
    }

    Value scalar(String key, Place place, String written) {
      count(place, written);
      String text =
          VARIABLE
              .matcher(written)
              .replaceAll(
                  match ->
                      Matcher.quoteReplacement(
                          match.group(1).isEmpty()
                              ? count(place, variable(place, match.group(2)))
                              : match.group().substring(1)));
      return new Value(key, place, new Value.Text(text, written));
    }

    private String count(Place place, String text) {
      characters += text.length();
      if (characters > MAX_TEXT) {
        throw new InputException(
            place, "aliases or variables repeat more than the limit of 8 MB of text.");
      }
      return text;
    }

    private InputException pastTheLimits(Place place) {
      return new InputException(
          place, "the limits are " + MAX_VALUES + " values and " + MAX_DEPTH + " levels.");
    }

    private List<Value> entries(MappingNode mapping, int depth) {
      Map<String, Value> entries = new LinkedHashMap<>();
      List<Value> inherited = new ArrayList<>();
      for (NodeTuple tuple : mapping.getValue()) {
        Place place = at(tuple.getKeyNode().getStartMark());
        if (!(tuple.getKeyNode() instanceof ScalarNode name)) {
          throw new InputException(place, "a key must be a single word.");
        }
        Value entry =
            convert(count(place, name.getValue()), place, tuple.getValueNode(), depth + 1);
        if (name.getTag().equals(Tag.MERGE)) {
          entry.items().forEach(block -> inherited.addAll(block.entries()));
          continue;
        }
        Value first = entries.putIfAbsent(entry.key(), entry);
        if (first != null) {
          throw entry.repeats(first);
        }
      }
      inherited.forEach(entry -> entries.putIfAbsent(entry.key(), entry));
      return List.copyOf(entries.values());
    }

    /** Stops early, since SnakeYAML's nodes for 1 MB of the shortest values would fill the heap. */
    private final class BoundedParser extends ParserImpl {
      private int nodes;
      private int depth;

      BoundedParser(Reader text, LoaderOptions options) {
        super(new StreamReader(text), options);
      }

      @Override
      public Event getEvent() {
        Event event = super.getEvent();
        // A key is a node too.
        if (event instanceof NodeEvent && (++nodes > 2 * MAX_VALUES || depth > MAX_DEPTH)) {
          throw pastTheLimits(at(event.getStartMark()));
        }
        if (event instanceof CollectionStartEvent) {
          depth++;
        } else if (event instanceof CollectionEndEvent) {
          depth--;
        } else if (event instanceof DocumentStartEvent start
            && start.getTags() != null
            && !start.getTags().isEmpty()) {
          // Each use of such a shorthand would copy all that it stands for.
          throw new InputException(at(event.getStartMark()), "a TAG directive has no use here.");
        }
        return event;
      }
    }
  }
}
