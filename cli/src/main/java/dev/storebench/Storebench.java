package dev.storebench;

import dev.storebench.cli.Ending;
import dev.storebench.cli.Fork;
import dev.storebench.results.analysis.Analysis;
import dev.storebench.results.folder.RunFolder;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Runs a suite as {@code storebench run} does.
 *
 * <pre>{@code
 * Results results = Storebench.run("src/test/storebench/orders.yaml", "--duration=20s",
 *     "--fault={at: 5s, do: kill, for: 1s}");
 * assertTrue(results.passed(), results::toString);
 * assertEquals(OptionalLong.of(0), results.trial("sqlite").lost());
 * }</pre>
 */
public final class Storebench {
  private Storebench() {}

  /**
   * Runs a suite to its end, in JVMs of its own that have the caller's class path, and so the
   * caller's adapters and drivers. Progress and the summary go to {@link System#out}. The run gets
   * a new folder under {@code target/storebench}, unless the flags name another place.
   *
   * @param suite a suite file, or the name of a built-in suite
   * @param flags those of {@code storebench run}, one word each
   * @return the results of a run that was measured soundly, whether or not it passed
   * @throws IllegalArgumentException if the suite or a flag is refused; nothing was started
   * @throws IllegalStateException if the run could not be measured, so its figures must not be used
   * @throws InterruptedException once the faults are undone and the nodes are stopped
   */
  public static Results run(String suite, String... flags) throws InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("run", suite));
    arguments.addAll(List.of(flags));
    if (Stream.of(flags).noneMatch(flag -> flag.startsWith("--out"))) {
      arguments.add("--out-under=" + Path.of("target", "storebench"));
    }
    Ending ending;
    try {
      ending =
          new Fork(classPath(), Path.of("").toAbsolutePath(), System.out::println).run(arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String problems = String.join("\n", ending.problems());
    Path folder = ending.folder();
    return switch (ending.kind()) {
      case BAD_INPUT -> throw new IllegalArgumentException(problems);
      case NOT_MEASURED, INTERRUPTED ->
          throw new IllegalStateException(problems + (folder == null ? "" : "\nSee " + folder));
      case PASSED, MISSED -> {
        Objects.requireNonNull(folder, "these flags ran no suite");
        yield new Results(Analysis.of(RunFolder.open(folder)), folder, ending.problems());
      }
    };
  }

  /** A test runner that does not fork has the tests in a loader of its own. */
  private static List<Path> classPath() {
    List<Path> entries = new ArrayList<>();
    ClassLoader loader = Storebench.class.getClassLoader();
    for (; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader own) {
        entries.addAll(0, Stream.of(own.getURLs()).map(Storebench::path).toList());
      } else if (loader == ClassLoader.getSystemClassLoader()) {
        entries.addAll(0, property("java.class.path"));
        entries.addAll(0, property("jdk.module.path"));
      }
    }
    return entries;
  }

  private static List<Path> property(String name) {
    return Stream.of(System.getProperty(name, "").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(Path::of)
        .toList();
  }

  private static Path path(URL entry) {
    try {
      return Path.of(entry.toURI());
    } catch (URISyntaxException unescaped) {
      return new File(entry.getPath()).toPath();
    }
  }
}
