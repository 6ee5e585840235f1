package dev.storebench.servers;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The files of all of a recipe's software, as absolute paths. */
public record Installation(Map<String, Path> programs, List<Path> jars) {
  /** For a recipe that declares no software. */
  public static final Installation NONE = new Installation(Map.of(), List.of());

  public Installation {
    programs = Map.copyOf(programs);
    jars = List.copyOf(jars);
  }

  public Path program(String name) {
    return requireNonNull(programs.get(name), name + " is not a program of the recipe");
  }
}
