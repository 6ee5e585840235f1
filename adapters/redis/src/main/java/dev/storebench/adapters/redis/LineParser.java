package dev.storebench.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.StatementException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits one line into arguments, with the quotes and escapes of redis-cli. */
final class LineParser {
  private static final Pattern PARAMETER =
      Pattern.compile("(?<![\\p{L}\\p{N}_]):([A-Za-z_]\\w*(?:\\.[A-Za-z_]\\w*){0,2})");
  private static final Pattern BYTE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
  private static final String ESCAPES = "nrtba";
  private static final String ESCAPED = "\n\r\t\b\007";

  private final String text;
  private final int line;
  private final List<String> parameters = new ArrayList<>();
  private int at;

  private LineParser(String text, int line) {
    this.text = text;
    this.line = line;
  }

  /** The number of the line is for errors. */
  static CommandLine parse(String text, int line) {
    return new LineParser(text, line).command();
  }

  private CommandLine command() {
    List<Argument> arguments = new ArrayList<>();
    while (at < text.length()) {
      if (endsWord(at)) {
        at++;
      } else if (text.charAt(at) == '#' && endsWord(at + 1)) {
        throw new StatementException(
            line, "a comment needs a line of its own; move it, or write \"#\" for that character");
      } else {
        arguments.add(argument());
      }
    }
    return new CommandLine(List.copyOf(arguments), List.copyOf(parameters));
  }

  private Argument argument() {
    List<Argument.Piece> pieces = new ArrayList<>();
    while (!endsWord(at)) {
      Matcher parameter = here(PARAMETER);
      if (parameter.lookingAt()) {
        String name = parameter.group(1);
        if (!parameters.contains(name)) {
          parameters.add(name);
        }
        pieces.add(new Argument.Parameter(name, parameters.indexOf(name)));
        at = parameter.end();
      } else {
        pieces.add(new Argument.Text(opensQuote() ? quoted() : bare()));
      }
    }
    return new Argument(List.copyOf(pieces));
  }

  private byte[] bare() {
    int start = at;
    while (!endsWord(at) && !opensQuote() && !here(PARAMETER).lookingAt()) {
      at++;
    }
    return text.substring(start, at).getBytes(UTF_8);
  }

  private byte[] quoted() {
    char quote = text.charAt(at++);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (at < text.length() && text.charAt(at) != quote) {
      if (quote == '"' && text.charAt(at) == '\\' && at + 1 < text.length()) {
        escape(bytes);
      } else {
        at += text.startsWith("\\'", at) ? 1 : 0;
        copy(bytes);
      }
    }
    if (at++ == text.length()) {
      throw new StatementException(
          line, "the quote " + quote + " is not closed; a Redis command ends with its line");
    }
    return bytes.toByteArray();
  }

  private void escape(ByteArrayOutputStream bytes) {
    Matcher hex = here(BYTE);
    int control = ESCAPES.indexOf(text.charAt(++at));
    if (hex.lookingAt()) {
      bytes.write(HexFormat.fromHexDigits(hex.group(1)));
      at = hex.end();
    } else if (control >= 0) {
      bytes.write(ESCAPED.charAt(control));
      at++;
    } else {
      copy(bytes);
    }
  }

  private void copy(ByteArrayOutputStream bytes) {
    String character = Character.toString(text.codePointAt(at));
    bytes.writeBytes(character.getBytes(UTF_8));
    at += character.length();
  }

  private Matcher here(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length()).useTransparentBounds(true);
  }

  private boolean opensQuote() {
    return text.charAt(at) == '"' || text.charAt(at) == '\'';
  }

  /** A line pasted from a web page may have no-break spaces. */
  private boolean endsWord(int index) {
    return index >= text.length()
        || Character.isWhitespace(text.charAt(index))
        || Character.isSpaceChar(text.charAt(index));
  }
}
