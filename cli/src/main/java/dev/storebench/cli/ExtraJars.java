package dev.storebench.cli;

import dev.storebench.config.InputException;
import dev.storebench.config.Place;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/** The adapters and drivers that {@code --jar} puts ahead of storebench's own. */
final class ExtraJars {
  static final String FLAG = "--jar";
  private static final String CLASS_PATH = "java.class.path";

  private ExtraJars() {}

  /** What the flag names, before and after the command's name, and what YCSB's -cp does. */
  static List<Path> named(ParseResult parsed) {
    Stream<String> classPath =
        values(parsed, YcsbArguments.CLASS_PATH)
            .flatMap(path -> Stream.of(path.split(File.pathSeparator)))
            .filter(entry -> !entry.isEmpty())
            .map(entry -> entry.replaceFirst("\\*$", "."));
    return Stream.concat(values(parsed, FLAG), classPath).map(Path::of).toList();
  }

  private static Stream<String> values(ParseResult parsed, String flag) {
    return parsed.asCommandLineList().stream()
        .map(command -> command.getParseResult().matchedOption(flag))
        .flatMap(option -> option == null ? Stream.of() : option.originalStringValues().stream());
  }

  /** Whether this class is the copy that {@link #startAgain} loaded. */
  static boolean inPlace() {
    return FLAG.equals(ExtraJars.class.getClassLoader().getName());
  }

  /**
   * Loads storebench anew behind the jars and runs the command there, which ends this JVM. A loader
   * for the jars alone would not do: the built-in adapters must link to the user's drivers.
   */
  static void startAgain(List<Path> named, String[] arguments)
      throws IOException, ReflectiveOperationException {
    List<Path> entries = new ArrayList<>();
    for (Path path : named) {
      entries.addAll(jars(path));
    }
    Stream.of(System.getProperty(CLASS_PATH).split(File.pathSeparator))
        .forEach(entry -> entries.add(Path.of(entry)));
    List<URL> urls = new ArrayList<>();
    for (Path entry : entries) {
      urls.add(entry.toUri().toURL());
    }
    // The JVMs of the trials and of embedded stores get their class path from here.
    System.setProperty(
        CLASS_PATH,
        entries.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    ClassLoader loader =
        new URLClassLoader(FLAG, urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass(Main.class.getName())
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments);
  }

  /** Java passes over an entry that it cannot read, and the built-in driver would be measured. */
  private static List<Path> jars(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new InputException(Place.of(path), "there is no such jar or folder.");
    }
    List<Path> jars = List.of(path);
    if (Files.isDirectory(path)) {
      try (Stream<Path> files = Files.list(path)) {
        jars = files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
      }
    }
    if (jars.isEmpty()) {
      throw new InputException(Place.of(path), "this folder holds no jar.");
    }
    jars.forEach(ExtraJars::check);
    return jars;
  }

  private static void check(Path jar) {
    if (jar.toAbsolutePath().toString().contains(File.pathSeparator)) {
      throw new InputException(
          Place.of(jar),
          "a class path cannot hold a name with \"" + File.pathSeparator + "\". Move the jar.");
    }
    try {
      new JarFile(jar.toFile()).close();
    } catch (IOException e) {
      throw new InputException(Place.of(jar), "this cannot be read as a jar: " + e.getMessage());
    }
  }
}
