package dev.storebench.engine.plan;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.config.InputException;
import dev.storebench.config.Names;
import dev.storebench.faults.container.Engine;
import dev.storebench.servers.Servers;
import dev.storebench.servers.Source;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Decides where the nodes of a store run when its suite does not say. */
@FunctionalInterface
public interface DefaultHost {
  /** The environment variable that decides for all such stores. */
  String VARIABLE = "STOREBENCH_HOST";

  /** The values of that variable, and of a store's {@code host}. */
  enum Kind {
    PROCESS,
    CONTAINER;

    static Optional<Kind> named(String text) {
      return Stream.of(values())
          .filter(kind -> Names.of(kind).equals(Names.normal(text)))
          .findAny();
    }

    /** What {@link #VARIABLE} says, if it is set. */
    public static Optional<Kind> chosenIn(Map<String, String> environment) {
      return Optional.ofNullable(environment.get(VARIABLE))
          .filter(text -> !text.isBlank())
          .map(
              text ->
                  named(text)
                      .orElseThrow(
                          () ->
                              new InputException(
                                  "the variable " + VARIABLE + " must be process or container.")));
    }
  }

  boolean isContainer(Recipe recipe, StoreSettings settings);

  /**
   * As the variable says. Otherwise in containers if some of the software is not at hand and there
   * is an engine, which is asked for only then.
   */
  static DefaultHost of(Map<String, String> environment, BooleanSupplier hasEngine) {
    Optional<Kind> chosen = Kind.chosenIn(environment);
    if (chosen.isPresent()) {
      return (recipe, settings) -> chosen.get() == Kind.CONTAINER;
    }
    Servers servers = new Servers(environment);
    return (recipe, settings) -> {
      try {
        return !servers.find(recipe.software(settings), settings).stream()
                .allMatch(Source.Present.class::isInstance)
            && hasEngine.getAsBoolean();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    };
  }

  static DefaultHost of(Map<String, String> environment) {
    return of(environment, () -> Engine.find().isPresent());
  }
}
