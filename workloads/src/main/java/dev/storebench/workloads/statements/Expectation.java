package dev.storebench.workloads.statements;

import dev.storebench.config.Names;
import dev.storebench.config.Section;
import dev.storebench.config.Value;
import dev.storebench.workloads.parameters.Parameters;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that must hold after a trial.
 *
 * @param name the user's word for what is counted
 * @param writer the operation whose acknowledged requests are looked for, with their parameters
 * @param readers one operation, or for {@link Kind#AGREED} two
 * @param id the parameter that tells the writes apart; null for {@link Kind#AGREED}
 * @param column of the reader's answer that holds the id, counted from 0
 */
public record Expectation(
    String name,
    Kind kind,
    String writer,
    List<String> readers,
    @Nullable String id,
    int column,
    String place)
    implements Serializable {
  /** What must hold. */
  public enum Kind {
    /** The reader returns each id once. */
    RETURNED,
    /** Each id is taken once: during the trial, or from what is left afterwards. */
    TAKEN,
    /** The two readers give the same rows. */
    AGREED
  }

  static Expectation read(Value block, Parameters parameters) {
    if (!block.key().matches("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,39}")) {
      throw block.error("name what is counted in up to 40 letters, such as items or jobs.");
    }
    Section keys = block.section("written-by", "id", "returned-by", "taken-by", "column", "agree");
    List<Value> ways =
        Stream.of("returned-by", "taken-by", "agree")
            .flatMap(key -> keys.get(key).stream())
            .toList();
    if (ways.size() != 1) {
      throw block.error("write exactly one of \"returned-by\", \"taken-by\" and \"agree\".");
    }
    String writer = Names.normal(keys.require("written-by", "add").text());
    List<String> readers =
        ways.get(0).items().stream().map(item -> Names.normal(item.text())).distinct().toList();
    boolean agree = keys.get("agree").isPresent();
    if (readers.size() != (agree ? 2 : 1)) {
      throw ways.get(0)
          .error(agree ? "name two operations, such as [total, recount]." : "name one operation.");
    }
    String place = block.place().toString();
    if (agree) {
      Optional<Value> stray = keys.get("id").or(() -> keys.get("column"));
      if (stray.isPresent()) {
        throw stray
            .get()
            .error("\"agree\" compares whole answers. Remove \"" + stray.get().key() + "\".");
      }
      return new Expectation(block.key(), Kind.AGREED, writer, readers, null, 0, place);
    }
    Value id = keys.require("id", "item");
    String reference = id.text().replaceFirst("^:", "");
    if (!parameters.references().contains(reference) || !parameters.isUnique(reference)) {
      throw id.invalid("name a parameter that no two requests share: a sequence or a uuid");
    }
    return new Expectation(
        block.key(),
        keys.get("taken-by").isPresent() ? Kind.TAKEN : Kind.RETURNED,
        writer,
        readers,
        reference,
        keys.get("column").map(column -> (int) column.count(1, 1000) - 1).orElse(0),
        place);
  }
}
