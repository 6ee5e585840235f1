package dev.storebench.workloads.parameters;

import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** One parameter as it was written, while it is being read. */
final class Declaration {
  private final ParametersReader others;
  private final Value entry;
  private final Form form;
  private final Section section;
  private final List<Reference> inputs = new ArrayList<>();

  Declaration(Value entry, ParametersReader others) {
    this.entry = entry;
    this.others = others;
    Value block = block(entry);
    form = form(block);
    for (Value key : block.entries()) {
      if (Names.normal(key.key()).equals("of") && !form.keys().contains("of")) {
        throw key.error(Names.of(form) + " is not random, so it takes no \"of\". Remove that.");
      }
    }
    section = block.section(form.keys());
  }

  private static Value block(Value entry) {
    if (entry.isBlock()) {
      return entry;
    }
    String word = entry.isText() ? Names.normal(entry.textOrEmpty()) : "";
    if (!word.equals("sequence") && !word.equals("uuid")) {
      throw entry.error(
          "\"%s\" must be sequence, uuid, or a block such as {integer: [1, 100]} or {choice: [a, b]}."
              .formatted(entry.key()));
    }
    return Value.block(entry.key(), entry.place(), List.of(Value.text(word, entry.place(), "")));
  }

  private static Form form(Value block) {
    List<Value> heads =
        block.entries().stream().filter(e -> Form.WORDS.contains(Names.normal(e.key()))).toList();
    if (heads.isEmpty()) {
      String first = block.entries().stream().findFirst().map(Value::key).orElse("");
      throw block.error(Names.unknown("kind of parameter", first, Form.WORDS));
    }
    if (heads.size() > 1) {
      throw heads
          .get(1)
          .error(
              "\"%s\" cannot be both %s and %s. Keep one of them."
                  .formatted(block.key(), heads.get(0).key(), heads.get(1).key()));
    }
    return Value.text("kind", block.place(), heads.get(0).key()).choice(Form.class);
  }

  String name() {
    return entry.key();
  }

  /** The place and the name, to start a message with. */
  String where() {
    return entry.place() + ": the parameter \"" + name() + "\"";
  }

  Section section() {
    return section;
  }

  /** What stands after the kind's own word. */
  Value head() {
    return section.get(Names.of(form)).orElseThrow();
  }

  boolean mayReferTo(Value name) {
    return others.declares(name);
  }

  boolean hasParts(Value name) {
    return !others.parameter(name).kind().parts().keySet().equals(Set.of(Kind.WHOLE));
  }

  /** Another parameter, or a part of one, that must have one of the types if any is given. */
  Reference input(Value name, Type... types) {
    Reference input = others.reference(name);
    Type type = input.type();
    if (types.length > 0 && type != Type.UNKNOWN && !List.of(types).contains(type)) {
      String needed =
          switch (types[0]) {
            case INTEGER -> "a number";
            case TEXT -> "a single value";
            default -> types[0].words();
          };
      throw name.error(
          "%s needs %s, and \"%s\" is %s. %s"
              .formatted(name.key(), needed, input.name(), type.words(), remedy(input)));
    }
    inputs.add(input);
    return input;
  }

  private static String remedy(Reference input) {
    if (input.parameter().format() != null) {
      return "Name a parameter that has no \"format\".";
    }
    return input.parameter().kind() instanceof Choice
        ? "Give that a \"type\", or name another parameter."
        : "Name another parameter.";
  }

  @Nullable Reference of() {
    return section.get("of").map(name -> input(name)).orElse(null);
  }

  /** The names under {@code columns}. */
  List<String> columns() {
    List<String> columns = new ArrayList<>();
    for (Value item : section.get("columns").map(Value::items).orElse(List.of())) {
      ParametersReader.requireName(item.text(), item);
      if (columns.contains(item.text())) {
        throw item.invalid("another column has that name");
      }
      columns.add(item.text());
    }
    return List.copyOf(columns);
  }

  /** Reads it, after all that it refers to. The slot is asked for last. */
  Parameter read(IntSupplier slot) {
    Kind kind = form.read(this);
    Reference of = of();
    if (of != null && kind.followsNumber()) {
      throw section
          .require("of", "id")
          .error("\"" + name() + "\" goes by the request's number, so it takes no \"of\".");
    }
    Optional<Value> format = section.get("format");
    if (format.isPresent() && !kind.parts().containsValue(Type.TIME)) {
      throw format.get().error("\"format\" is for times. Remove it, or add type: time.");
    }
    if (kind.characters() > ParametersReader.MAX_CHARACTERS) {
      throw entry.error("a value of \"" + name() + "\" can pass the limit of 64 MB. Shorten it.");
    }
    return new Parameter(
        slot.getAsInt(),
        name(),
        kind,
        List.copyOf(inputs),
        of,
        format.map(TimeFormat::read).orElse(null),
        kind.isUnique() && (of == null || of.isUnique()));
  }
}
