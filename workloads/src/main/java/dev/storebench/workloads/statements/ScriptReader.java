package dev.storebench.workloads.statements;

import dev.storebench.adapters.api.Language;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.parameters.Parameters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one operation's statements, and sees that all they name is declared. */
final class ScriptReader {
  private static final List<String> GROUPS = List.of("transaction", "batch");
  private static final List<String> STEP_KEYS =
      Stream.concat(Stream.of("run", "as", "each", "must-return"), ShapingReader.KEYS.stream())
          .toList();

  private final Language language;
  private final Parameters parameters;
  private final List<Script.Part> parts = new ArrayList<>();
  private final Set<String> references = new TreeSet<>();
  private final Set<String> lists = new TreeSet<>();

  /** The names whose rows are there by the time that the next statement is sent. */
  private final Set<String> answered = new HashSet<>();

  private final Set<String> named = new HashSet<>();

  private ScriptReader(Language language, Parameters parameters) {
    this.language = language;
    this.parameters = parameters;
  }

  static Script read(Value operation, Language language, Parameters parameters) {
    ScriptReader reader = new ScriptReader(language, parameters);
    operation.items().forEach(reader::addPart);
    if (reader.parts.isEmpty()) {
      throw operation.error("\"" + operation.key() + "\" holds no statement. Give it one.");
    }
    return new Script(List.copyOf(reader.parts), reader.references, reader.lists);
  }

  private void addPart(Value item) {
    Optional<Value> group =
        item.isBlock()
            ? item.entries().stream()
                .filter(entry -> GROUPS.contains(Names.normal(entry.key())))
                .findFirst()
            : Optional.empty();
    if (group.isPresent() && item.entries().size() > 1) {
      throw item.error(
          "\"" + group.get().key() + "\" stands alone, with a list of statements under it.");
    }
    Script.Manner manner = group.map(this::manner).orElse(Script.Manner.IN_TURN);
    List<Step> steps = new ArrayList<>();
    for (Value step : group.map(Value::items).orElse(List.of(item))) {
      steps.addAll(steps(step));
      if (manner == Script.Manner.IN_TURN || manner == Script.Manner.DIALOGUE) {
        answered.addAll(named);
      }
    }
    if (steps.isEmpty()) {
      throw item.error("this list holds no statement. Give it one.");
    }
    answered.addAll(named);
    if (manner == Script.Manner.DIALOGUE
        && language.sendsTransactionsWhole()
        && steps.stream().noneMatch(Step::usesRows)) {
      manner = Script.Manner.ATOMIC_BATCH;
    } else if (group.isPresent()
        && manner != Script.Manner.DIALOGUE
        && steps.stream().anyMatch(Step::mustReturn)) {
      throw item.error(
          "these statements are sent at once, so \"must-return\" could stop none of them. Remove it.");
    }
    parts.add(
        new Script.Part(
            manner,
            List.copyOf(steps),
            group.isPresent() ? group.get().place().toString() : steps.get(0).placed().place()));
  }

  private Script.Manner manner(Value group) {
    if (Names.normal(group.key()).equals("batch")) {
      return Script.Manner.BATCH;
    }
    return language.answersWithinTransaction()
        ? Script.Manner.DIALOGUE
        : Script.Manner.ATOMIC_BATCH;
  }

  private List<Step> steps(Value item) {
    Section keys = keys(item);
    Value text = keys.require("run", "SELECT ...");
    List<Placed> statements = Passages.read(text, language);
    if (statements.size() > 1 && item.isBlock() && item.entries().size() > 1) {
      throw text.error(
          "\"run\" holds several statements, and the keys beside it are for one. Make a list of them.");
    }
    Shaping shaping = ShapingReader.read(keys);
    String each = keys.get("each").map(this::each).orElse(null);
    String name = keys.get("as").map(this::name).orElse(null);
    boolean mustReturn = keys.get("must-return").filter(Value::truth).isPresent();
    List<Step> steps = new ArrayList<>();
    for (Placed placed : statements) {
      boolean usesRows = mustReturn || (each != null && answered.contains(each));
      for (String reference :
          Stream.concat(placed.statement().parameters().stream(), shaping.references()).toList()) {
        usesRows |= resolve(reference, each, placed.place());
      }
      steps.add(new Step(placed, name, each, shaping, mustReturn, usesRows));
    }
    Optional.ofNullable(name).ifPresent(named::add);
    return steps;
  }

  private Section keys(Value item) {
    if (!item.isBlock()) {
      return Value.block(item.key(), item.place(), List.of(item.under("run"))).section(STEP_KEYS);
    }
    if (item.entries().stream()
        .map(entry -> Names.normal(entry.key()))
        .noneMatch(key -> STEP_KEYS.contains(key) || GROUPS.contains(key))) {
      throw item.error(
          "YAML reads this statement as a block, since it starts with { or holds a colon and a space. Put it in single quotes, or after a | on lines of its own.");
    }
    return item.section(STEP_KEYS);
  }

  private String each(Value value) {
    String name = value.text().replaceFirst("^:", "");
    if (parameters.lists().containsKey(name)) {
      lists.add(name);
    } else if (!answered.contains(name)) {
      throw value.invalid(
          "name a list among the parameters, or the \"as\" of a statement that has been answered by then");
    }
    return name;
  }

  private String name(Value value) {
    String name = value.text();
    if (!name.matches("[A-Za-z_]\\w*")) {
      throw value.invalid("write a letter, and then letters, digits and underscores");
    }
    if (named.contains(name)
        || parameters.references().stream().anyMatch(known -> root(known).equals(name))) {
      throw value.invalid("that name is taken. Choose another");
    }
    return name;
  }

  /** Returns whether it stands for an earlier statement's rows. */
  private boolean resolve(String reference, @Nullable String each, String place) {
    String root = root(reference);
    if (parameters.references().contains(reference)) {
      references.add(reference);
      return false;
    }
    if (answered.contains(root) && reference.matches("\\w+(\\.\\w+(\\.all|\\.sum)?)?")) {
      return true;
    }
    List<String> columns = parameters.lists().getOrDefault(root, List.of());
    if (columns.stream().anyMatch(column -> reference.equals(root + "." + column + ".sum"))) {
      lists.add(root);
      return false;
    }
    boolean item = columns.stream().anyMatch(column -> reference.equals(root + "." + column));
    if (item && root.equals(each)) {
      return false;
    }
    String problem;
    if (item) {
      problem =
          ":%s is of one item of a list. Add \"each: %s\", or write :%1$s.all for them all."
              .formatted(reference, root);
    } else if (named.contains(root) && !answered.contains(root)) {
      problem =
          "these statements are sent at once, so :%s has no answer yet. Move the statement that gives it before them."
              .formatted(reference);
    } else if (parameters.references().isEmpty()) {
      problem =
          "the parameter :%s is not declared. Add, say, parameters: {%s: {key: uniform}}"
              .formatted(reference, root);
    } else {
      problem =
          "the parameter :%s is not declared. %s"
              .formatted(
                  reference,
                  Names.nearest(reference, parameters.references())
                      .map(near -> "Did you mean :" + near + "?")
                      .orElse("Add it under \"parameters\"."));
    }
    throw new InputException(place + ": " + problem);
  }

  private static String root(String reference) {
    return reference.replaceFirst("\\..*", "");
  }
}
