package dev.storebench.results.folder;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value in a record, at any depth, that storebench cannot have written: an undeclared null
 * in a list, a negative number that is not a time, or a number too great to calculate with.
 */
final class Bounds {
  /** Over a year in nanoseconds. A slice's index still fits an int, and a sum of many a long. */
  private static final double GREATEST = 0x1p55;

  /** A suite holds the user's own values, such as a negative seed. */
  private static final String SUITE = "suite";

  private record Part(String name, Method accessor, boolean mayHoldNull) {}

  /** Looked up once for each kind of record, since a day has thousands of lines. */
  private static final ClassValue<List<Part>> PARTS =
      new ClassValue<>() {
        @Override
        protected List<Part> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents()).map(Bounds::part).toList();
        }
      };

  private Bounds() {}

  static Optional<String> problem(@Nullable Object content) {
    return Optional.ofNullable(problem("", content, false));
  }

  private static @Nullable String problem(String key, @Nullable Object value, boolean mayHoldNull) {
    if (value instanceof Number number) {
      double least = key.endsWith("Nanos") ? -GREATEST : 0;
      boolean within = number.doubleValue() >= least && number.doubleValue() <= GREATEST;
      return within ? null : '"' + key + "\" cannot be " + number;
    }
    if (value instanceof List<?> items) {
      for (Object item : items) {
        String problem =
            item == null && !mayHoldNull
                ? '"' + key + "\" holds a null"
                : problem(key, item, false);
        if (problem != null) {
          return problem;
        }
      }
    }
    if (value instanceof Record) {
      for (Part part : PARTS.get(value.getClass())) {
        Object own = valueOf(part.accessor(), value);
        if (own instanceof Map<?, ?> map && !part.name().equals(SUITE)) {
          own = new ArrayList<>(map.values());
        }
        String problem = problem(part.name(), own, part.mayHoldNull());
        if (problem != null) {
          return problem;
        }
      }
    }
    return null;
  }

  private static Part part(RecordComponent component) {
    Method accessor = component.getAccessor();
    accessor.setAccessible(true);
    return new Part(component.getName(), accessor, mayHoldNull(component));
  }

  private static boolean mayHoldNull(RecordComponent part) {
    return part.getAnnotatedType() instanceof AnnotatedParameterizedType list
        && list.getAnnotatedActualTypeArguments()[0].isAnnotationPresent(Nullable.class);
  }

  private static @Nullable Object valueOf(Method accessor, Object owner) {
    try {
      return accessor.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
