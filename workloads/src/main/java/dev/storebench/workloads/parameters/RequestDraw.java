package dev.storebench.workloads.parameters;

import dev.storebench.adapters.api.Rows;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of one request, or of one row of a list in it. */
final class RequestDraw implements Draw {
  private final SeededDraws draws;
  private final long stream;
  private final long position;
  private final long number;
  private final @Nullable Object[] made;
  private @Nullable Reference fixed;
  private @Nullable Object fixedValue;

  RequestDraw(SeededDraws draws, long stream, long position, long number) {
    this.draws = draws;
    this.stream = stream;
    this.position = position;
    this.number = number;
    made = new Object[draws.size()];
  }

  @Override
  public @Nullable Object value(String reference) {
    return value(draws.reference(reference));
  }

  @Override
  public Rows rows(String list) {
    return (Rows) Objects.requireNonNull(made(draws.reference(list).parameter()));
  }

  long number() {
    return number;
  }

  /** Gives one reference its value in place of a draw. */
  void fix(Reference reference, @Nullable Object value) {
    fixed = reference;
    fixedValue = value;
  }

  /** A fresh draw of everything, under this request's number. */
  RequestDraw row(long listBits, long row) {
    return new RequestDraw(draws, listBits, row, number);
  }

  @Nullable Object value(Reference reference) {
    if (reference.isSameAs(fixed)) {
      return fixedValue;
    }
    Parameter parameter = reference.parameter();
    Object whole = made(parameter);
    Object value = whole == null ? null : parameter.kind().part(whole, reference.part());
    TimeFormat format = parameter.format();
    return format != null && value instanceof Instant time ? format.apply(time) : value;
  }

  private @Nullable Object made(Parameter parameter) {
    int slot = parameter.slot();
    if (made[slot] == null) {
      Reference of = parameter.of();
      made[slot] =
          of == null
              ? draws.make(parameter, stream, position, this)
              : draws.make(parameter, SeededDraws.FOLLOWING, Fingerprint.of(value(of)), this);
    }
    return made[slot];
  }
}
