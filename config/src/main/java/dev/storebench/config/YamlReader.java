package dev.storebench.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads YAML into {@link Value}s. Scalars stay text until a typed accessor asks for them, so YAML's
 * own guesses at types ({@code no}, {@code 010}) never apply.
 */
public final class YamlReader {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUES = 100_000;
  private static final int MAX_TEXT = 8 << 20;
  private static final Pattern VARIABLE = Pattern.compile("(\\$?)\\$\\{([A-Za-z_]\\w*)}");

  private final Map<String, String> environment;

  /** A reader that fills in {@code ${NAME}} from these variables. {@code $${NAME}} stays text. */
  public YamlReader(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Opens a file that a user wrote, of at most 1 MB, as text with any byte-order mark removed. */
  public static Reader open(Path file) {
    Place place = Place.of(file);
    if (Files.isDirectory(file)) {
      throw new InputException(place, "this is a folder. Name a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
      if (content.length > MAX_FILE_BYTES) {
        throw new InputException(place, "the file is larger than the limit of 1 MB.");
      }
      return new UnicodeReader(new ByteArrayInputStream(content));
    } catch (NoSuchFileException e) {
      throw new InputException(place, "there is no such file.");
    } catch (AccessDeniedException e) {
      throw new InputException(place, "there is no permission to read this file.");
    } catch (IOException e) {
      throw new InputException(place, "cannot be read: " + e.getMessage());
    }
  }

  /** Reads a file. The key says what it holds, such as "suite", for error messages. */
  public Value read(String key, Path file) {
    return read(key, Place.of(file), open(file));
  }

  /** Reads YAML from any source, such as a built-in suite. */
  public Value read(String key, Place source, Reader text) {
    return new Document(source, true).read(key, text);
  }

  /** Reads a flag's value: YAML if it starts a list or a block, and otherwise plain text. */
  public Value flag(String key, String flag, String text) {
    Place place = Place.of(flag);
    return text.startsWith("{") || text.startsWith("[")
        ? new Document(place, false).read(key, new StringReader(text))
        : scalar(key, place, text);
  }

  private Value scalar(String key, Place place, String written) {
    String text =
        VARIABLE
            .matcher(written)
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        match.group(1).isEmpty()
                            ? variable(place, match.group(2))
                            : match.group().substring(1)));
    return new Value(key, place, new Value.Text(text, written));
  }

  private String variable(Place place, String name) {
    String value = environment.get(name);
    if (value == null) {
      throw new InputException(
          place, "the environment variable " + name + " is not set. Export it, or write a value.");
    }
    return value;
  }

  /** One pass over one document, which counts values so that aliases cannot multiply them. */
  private final class Document {
    private final Place source;
    private final boolean hasLines;
    private int values;
    private int characters;

    Document(Place source, boolean hasLines) {
      this.source = source;
      this.hasLines = hasLines;
    }

    Value read(String key, Reader text) {
      LoaderOptions options = new LoaderOptions();
      options.setNestingDepthLimit(MAX_DEPTH);
      options.setMaxAliasesForCollections(MAX_VALUES);
      Node root;
      try {
        root = new Yaml(options).compose(text);
      } catch (MarkedYAMLException e) {
        // The exception's own message quotes the line, which may hold a password.
        throw new InputException(at(e.getProblemMark()), syntaxError(e));
      } catch (YAMLException e) {
        throw new InputException(
            source,
            e.getCause() instanceof CharacterCodingException
                ? "this is not UTF-8 text. Save the file as UTF-8."
                : "this is not valid YAML: " + e.getMessage());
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
        throw new InputException(
            place, "the limits are " + MAX_VALUES + " values and " + MAX_DEPTH + " levels.");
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
      String written = ((ScalarNode) node).getValue();
      characters += written.length();
      if (characters > MAX_TEXT) {
        throw new InputException(place, "aliases repeat more than the limit of 8 MB of text.");
      }
      return scalar(key, place, written);
    }

    private List<Value> entries(MappingNode mapping, int depth) {
      Map<String, Value> entries = new LinkedHashMap<>();
      List<Value> inherited = new ArrayList<>();
      for (NodeTuple tuple : mapping.getValue()) {
        Place place = at(tuple.getKeyNode().getStartMark());
        if (!(tuple.getKeyNode() instanceof ScalarNode name)) {
          throw new InputException(place, "a key must be a single word.");
        }
        Value entry = convert(name.getValue(), place, tuple.getValueNode(), depth + 1);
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
  }
}
