package dev.storebench.workloads.parameters;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way of making a parameter's values, with what the user set for it. */
interface Kind extends Serializable {
  /** The part that a parameter's name alone refers to. */
  String WHOLE = "";

  /** Makes values. It keeps no state, so any thread may call it. */
  interface Generator {
    /** What {@link #part} takes apart. All that is random in it comes from the bits. */
    @Nullable Object make(long bits, RequestDraw request);
  }

  /** The type of each part that may be referred to. */
  Map<String, Type> parts();

  Generator generator(Setting setting);

  default @Nullable Object part(Object made, String part) {
    return made;
  }

  /** Whether no two requests of one operation share its value. */
  default boolean isUnique() {
    return false;
  }

  /** Whether it goes by the request's number, and not by chance. */
  default boolean followsNumber() {
    return false;
  }

  /** About the most characters that one value takes as text. */
  default long characters() {
    return 36;
  }
}
