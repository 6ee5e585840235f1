package dev.storebench.servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where this machine and this user keep things.
 *
 * @param runningJava the home of the JVM that storebench runs on
 */
record Machine(Map<String, String> environment, Path runningJava) {
  /** The XDG specification has a relative path ignored. */
  Path cache() {
    return folder("XDG_CACHE_HOME")
        .filter(Path::isAbsolute)
        .orElseGet(
            () -> folder("HOME").orElse(Path.of(System.getProperty("user.home"))).resolve(".cache"))
        .resolve("storebench")
        .toAbsolutePath();
  }

  List<Path> path() {
    return Arrays.stream(environment.getOrDefault("PATH", "").split(File.pathSeparator))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder).toAbsolutePath())
        .toList();
  }

  List<Path> javaFolders() {
    return Stream.concat(Stream.of(runningJava), folder("JAVA_HOME").stream())
        .map(home -> home.resolve("bin").toAbsolutePath())
        .toList();
  }

  /** The first executable of that name on the PATH. */
  Optional<Path> program(String name) {
    return path().stream().map(folder -> folder.resolve(name)).filter(Machine::runs).findFirst();
  }

  static boolean runs(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  /** The folders that absolute paths stand for, in whose names a {@code *} is any text. */
  static List<Path> expand(List<String> patterns) {
    List<Path> all = new ArrayList<>();
    for (String pattern : patterns) {
      List<Path> folders = List.of(Path.of("/"));
      for (Path part : Path.of(pattern)) {
        String name = part.toString();
        folders =
            folders.stream()
                .flatMap(
                    folder ->
                        name.contains("*")
                            ? list(folder, name).stream()
                            : Stream.of(folder.resolve(name)))
                .toList();
      }
      all.addAll(folders);
    }
    return all;
  }

  /** In the order of their names. A folder that is absent or closed to this user has none. */
  static List<Path> list(Path folder, String glob) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder, glob)) {
      stream.forEach(entries::add);
    } catch (IOException e) {
      return List.of();
    }
    return entries.stream().sorted().toList();
  }

  private Optional<Path> folder(String variable) {
    return Optional.ofNullable(environment.get(variable)).filter(s -> !s.isBlank()).map(Path::of);
  }
}
