package dev.storebench.results.folder;

import dev.storebench.results.model.Baseline;
import dev.storebench.results.raw.Account;
import dev.storebench.results.raw.Sample;
import dev.storebench.results.raw.TrialEvent;
import dev.storebench.results.raw.TrialHeader;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A checklist of each record component and enum constant that a run folder can store. */
final class StoredParts {
  private final Set<String> names = new TreeSet<>();

  StoredParts() {
    List.of(
            RunHeader.class,
            Baseline.class,
            Part.class,
            Resumed.class,
            TrialHeader.class,
            TrialEvent.class,
            IntervalLine.class,
            Sample.class,
            Account.class)
        .forEach(this::list);
  }

  /** Those that have not been ticked off. */
  Set<String> names() {
    return names;
  }

  /** Ticks off all in a value, at any depth, that is neither null nor empty. */
  boolean tickOff(Object value) {
    if (value instanceof Map<?, ?> map) {
      return tickOff(map.values());
    }
    if (value instanceof Collection<?> items) {
      items.forEach(this::tickOff);
      return !items.isEmpty();
    }
    if (value instanceof Enum<?> constant) {
      names.remove(name(constant.getDeclaringClass(), constant.name()));
    }
    if (value instanceof Record) {
      for (RecordComponent part : value.getClass().getRecordComponents()) {
        if (tickOff(valueOf(part.getAccessor(), value))) {
          names.remove(name(value.getClass(), part.getName()));
        }
      }
    }
    return value != null;
  }

  private void list(Type type) {
    if (type instanceof ParameterizedType container) {
      Stream.of(container.getActualTypeArguments()).forEach(this::list);
    }
    if (!(type instanceof Class<?> own) || !own.getName().startsWith("dev.storebench.")) {
      return;
    }
    if (own.isEnum()) {
      Stream.of(own.getEnumConstants())
          .forEach(one -> names.add(name(own, ((Enum<?>) one).name())));
    } else if (own.isSealed()) {
      Stream.of(own.getPermittedSubclasses()).forEach(this::list);
    } else {
      for (RecordComponent part : own.getRecordComponents()) {
        names.add(name(own, part.getName()));
        list(part.getGenericType());
      }
    }
  }

  private static String name(Class<?> type, String part) {
    return type.getName() + "." + part;
  }

  private static Object valueOf(Method accessor, Object owner) {
    try {
      accessor.setAccessible(true);
      return accessor.invoke(owner);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
