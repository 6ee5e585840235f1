package dev.storebench.workloads.parameters;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A parameter, or a part of one. */
record Reference(Parameter parameter, String part) implements Serializable {
  String name() {
    return part.equals(Kind.WHOLE) ? parameter.name() : parameter.name() + "." + part;
  }

  Type type() {
    Type made = Objects.requireNonNull(parameter.kind().parts().get(part));
    return made == Type.TIME && parameter.format() != null ? Type.TEXT : made;
  }

  boolean isUnique() {
    return parameter.isUnique();
  }

  long characters() {
    return parameter.kind().characters();
  }

  boolean isSameAs(@Nullable Reference other) {
    return other != null && parameter.slot() == other.parameter.slot() && part.equals(other.part);
  }
}
