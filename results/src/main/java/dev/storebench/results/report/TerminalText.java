package dev.storebench.results.report;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Text as a terminal shows it: in columns, and with nothing in it that a terminal would obey. */
final class TerminalText {
  private static final Pattern BREAKS = Pattern.compile("\\R|\\t");

  /** Control characters, and the marks that turn the direction of writing. */
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

  private static final Set<UnicodeScript> WIDE_SCRIPTS =
      Set.of(
          UnicodeScript.HAN, UnicodeScript.HIRAGANA, UnicodeScript.KATAKANA, UnicodeScript.HANGUL);
  private static final int FIRST_EMOJI = 0x1F300;

  private TerminalText() {}

  /** The text on one line, with a question mark for each control character. */
  static String inert(String text) {
    return CONTROLS.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("?");
  }

  static int width(String text) {
    return text.codePoints().map(TerminalText::width).sum();
  }

  private static int width(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return codePoint >= FIRST_EMOJI || WIDE_SCRIPTS.contains(UnicodeScript.of(codePoint)) ? 2 : 1;
  }

  /** Inert lines no wider than given, broken at spaces where there are any. At least one. */
  static List<String> wrap(String text, int columns) {
    List<String> lines = new ArrayList<>();
    String whole = inert(text);
    int start = 0;
    do {
      int end = endOfFit(whole, start, columns);
      if (end < whole.length()) {
        int space = whole.substring(start, end + 1).lastIndexOf(' ');
        end = space > 0 ? start + space + 1 : end;
      }
      lines.add(whole.substring(start, end).stripTrailing());
      start = end;
    } while (start < whole.length());
    return lines;
  }

  private static int endOfFit(String text, int start, int columns) {
    int end = start;
    int used = 0;
    while (end < text.length()) {
      int codePoint = text.codePointAt(end);
      used += width(codePoint);
      if (used > columns) {
        break;
      }
      end += Character.charCount(codePoint);
    }
    return end;
  }
}
