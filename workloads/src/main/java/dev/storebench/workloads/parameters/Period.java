package dev.storebench.workloads.parameters;

import dev.storebench.config.InputException;
import dev.storebench.config.Value;
import java.io.Serializable;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The slice of the UTC calendar that a time falls in.
 *
 * @param where the declaration, for an error that only a query's value can show
 */
record Period(Reference time, Slicing slicing, String where) implements Kind {
  /** Cuts time into slices. */
  interface Slicing extends Serializable {
    Times.Span around(long millis, RequestDraw request);
  }

  /** The calendar's own slices. */
  enum Unit implements Slicing {
    HOUR,
    DAY,
    WEEK,
    MONTH;

    static Optional<Unit> named(String word) {
      return Arrays.stream(values()).filter(u -> u.name().equalsIgnoreCase(word)).findFirst();
    }

    @Override
    public Times.Span around(long millis, RequestDraw request) {
      LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
      return switch (this) {
        case HOUR -> new Every(3_600_000).around(millis, request);
        case DAY -> days(day, day.plusDays(1));
        case WEEK -> days(day.with(DayOfWeek.MONDAY), day.with(DayOfWeek.MONDAY).plusWeeks(1));
        case MONTH -> days(day.withDayOfMonth(1), day.withDayOfMonth(1).plusMonths(1));
      };
    }

    private static Times.Span days(LocalDate from, LocalDate to) {
      return new Times.Span(from.toEpochDay() * 86_400_000, to.toEpochDay() * 86_400_000);
    }
  }

  /** Slices of one length, counted from 1970. */
  private record Every(long lengthMillis) implements Slicing {
    @Override
    public Times.Span around(long millis, RequestDraw request) {
      long from = millis - Math.floorMod(millis, lengthMillis);
      return new Times.Span(from, from + lengthMillis);
    }
  }

  /** The unit that a choice names in each request. */
  private record Chosen(Reference choice, Map<Object, Unit> units) implements Slicing {
    @Override
    public Times.Span around(long millis, RequestDraw request) {
      return Objects.requireNonNull(units.get(request.value(choice))).around(millis, request);
    }
  }

  static Period read(Declaration declared) {
    Value unit = declared.section().require("unit", "15m");
    return read(declared, slicing(unit, declared));
  }

  static Period read(Declaration declared, Slicing slicing) {
    Reference time = declared.input(declared.head(), Type.TIME);
    return new Period(time, slicing, declared.where());
  }

  private static Slicing slicing(Value unit, Declaration declared) {
    String word = unit.text().strip();
    Optional<Unit> named = Unit.named(word);
    if (named.isPresent()) {
      return named.get();
    }
    if (Character.isDigit(word.charAt(0))) {
      return new Every(Clock.millis(unit));
    }
    String advice =
        "write hour, day, week, month, a length such as 15m, or a choice of those words";
    if (!declared.mayReferTo(unit)) {
      throw unit.invalid(advice);
    }
    Reference reference = declared.input(unit);
    if (!(reference.parameter().kind() instanceof Choice choice)) {
      throw unit.invalid(advice);
    }
    Map<Object, Unit> units = new HashMap<>();
    for (Object option : choice.options()) {
      units.put(
          option,
          Unit.named(option.toString())
              .orElseThrow(
                  () -> unit.invalid("its \"" + option + "\" is not hour, day, week or month")));
    }
    return new Chosen(reference, units);
  }

  @Override
  public Map<String, Type> parts() {
    return Map.of(WHOLE, Type.TIME, "from", Type.TIME, "to", Type.TIME);
  }

  @Override
  public Object part(Object made, String part) {
    return ((Times.Span) made).part(part);
  }

  @Override
  public Generator generator(Setting setting) {
    return (bits, request) -> {
      Object value = request.value(time);
      return value == null ? null : slicing.around(millis(value), request);
    };
  }

  private long millis(Object value) {
    if (value instanceof Instant instant) {
      return instant.toEpochMilli();
    }
    if (value instanceof Long millis) {
      return millis;
    }
    throw new InputException(
        "%s needs a time, and \"%s\" is none. Have its query return a time, or milliseconds."
            .formatted(where, time.name()));
  }
}
