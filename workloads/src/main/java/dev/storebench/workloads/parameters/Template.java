package dev.storebench.workloads.parameters;

import dev.storebench.config.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Text with other parameters' values in it.
 *
 * @param texts what stands before each reference, and after the last
 */
record Template(List<String> texts, List<Reference> references, long characters) implements Kind {
  private static final Pattern REFERENCE = Pattern.compile("(?<!\\w):([A-Za-z_]\\w*)(\\.\\w+)?");
  private static final Pattern AFTER_A_WORD = Pattern.compile("\\w:([A-Za-z_]\\w*)");

  static Template read(Declaration declared) {
    Value head = declared.head();
    String text = head.text();
    List<String> texts = new ArrayList<>();
    List<Reference> references = new ArrayList<>();
    Matcher found = REFERENCE.matcher(text);
    int end = 0;
    while (found.find()) {
      texts.add(text.substring(end, found.start()));
      // After a parameter without parts a point is text, as in ":name.jpg".
      boolean hasPart = found.group(2) != null && declared.hasParts(word(head, found.group(1)));
      end = hasPart ? found.end() : found.end(1);
      references.add(
          declared.input(
              word(head, text.substring(found.start(1), end)),
              Type.TEXT,
              Type.INTEGER,
              Type.DECIMAL,
              Type.BOOLEAN,
              Type.TIME,
              Type.UUID));
    }
    texts.add(text.substring(end));
    Matcher missed = AFTER_A_WORD.matcher(text);
    while (references.isEmpty() && missed.find()) {
      if (declared.mayReferTo(word(head, missed.group(1)))) {
        throw head.invalid(
            "a colon right after a letter or digit is plain text. Write ::" + missed.group(1));
      }
    }
    return new Template(
        List.copyOf(texts),
        List.copyOf(references),
        text.length() + references.stream().mapToLong(Reference::characters).sum());
  }

  private static Value word(Value template, String word) {
    return Value.text(template.key(), template.place(), word);
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, Type.TEXT);
  }

  @Override
  public boolean isUnique() {
    return IntStream.range(0, references.size())
        .anyMatch(i -> references.get(i).isUnique() && canBeReadBack(i));
  }

  /** Other values beside it can blur it: 1 and 23 give the same text as 12 and 3. */
  private boolean canBeReadBack(int index) {
    Type type = references.get(index).type();
    int last = references.size() - 1;
    return last == 0
        || type == Type.UUID
        || (type == Type.INTEGER
            && ((index == 0 && texts.get(1).matches("(?s)\\D.*"))
                || (index == last && texts.get(last).matches("(?s).*\\D"))));
  }

  @Override
  public Generator generator(Setting setting) {
    return (bits, request) -> {
      StringBuilder text = new StringBuilder(texts.get(0));
      for (int i = 0; i < references.size(); i++) {
        Object value = request.value(references.get(i));
        if (value == null) {
          return null;
        }
        text.append(plain(value)).append(texts.get(i + 1));
      }
      return text.toString();
    };
  }

  private static Object plain(Object value) {
    return value instanceof Double number && Double.isFinite(number)
        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
        : value;
  }
}
