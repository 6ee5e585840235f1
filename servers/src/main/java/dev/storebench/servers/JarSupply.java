package dev.storebench.servers;

import dev.storebench.adapters.api.Software;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class path, whose main jar is named for its version, and comes through the user's Maven. */
record JarSupply(Software.Jars software, Machine machine) implements Supply {
  private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0";

  @Override
  public String files() {
    return software.jarName() + "*.jar";
  }

  @Override
  public List<Path> folders() {
    return Machine.expand(software.folders());
  }

  @Override
  public List<Path> under(Path root) {
    return List.of(root);
  }

  @Override
  public List<Source.Present> in(Path folder) {
    Pattern main =
        Pattern.compile(
            "(?:%s|%s)-?(\\d+(?:\\.\\d+)*)(?:-(?!.*(?:sources|javadoc|tests)).*)?\\.jar"
                .formatted(Pattern.quote(software.jarName()), Pattern.quote(software.artifact())));
    List<Path> jars =
        Stream.of(folder, folder.resolve("lib"))
            .flatMap(place -> Machine.list(place, "*.jar").stream())
            .toList();
    List<Path> others =
        jars.stream().filter(jar -> !main.matcher(jar.getFileName().toString()).matches()).toList();
    List<Source.Present> found = new ArrayList<>();
    for (Path jar : jars) {
      Matcher name = main.matcher(jar.getFileName().toString());
      if (name.matches()) {
        List<Path> classPath = Stream.concat(Stream.of(jar), others.stream()).toList();
        found.add(
            new Source.Present(
                software.name(), name.group(1), folder, new Installation(Map.of(), classPath)));
      }
    }
    return found;
  }

  @Override
  public String packageName() {
    return software.artifact();
  }

  @Override
  public String release(@Nullable String wanted) {
    return wanted == null || Versions.fits(software.version(), wanted)
        ? software.version()
        : wanted;
  }

  @Override
  public String means(@Nullable String wanted) throws UnavailableException {
    if (Versions.numbers(release(wanted)).length < Versions.numbers(software.version()).length) {
      throw new UnavailableException(
          "Maven installs by the whole version: write one such as 'version: %s'."
              .formatted(software.version()));
    }
    return "with " + maven().getFileName();
  }

  /**
   * The artifact's own pom is the project. As the dependency of another, it would lose the versions
   * and exclusions that it sets for the dependencies of its dependencies.
   */
  @Override
  public void install(@Nullable String wanted, Path root, Installer installer)
      throws IOException, UnavailableException, InterruptedException {
    Path lib = Files.createDirectories(root.resolve("lib"));
    Path pom = root.resolve(software.artifact() + "-" + release(wanted) + ".pom");
    String maven = maven().toString();
    String artifact = "-Dartifact=" + coordinates(wanted);
    String into = "-DoutputDirectory=";
    installer.run(List.of(maven, "-B", PLUGIN + ":copy", artifact + ":pom", into + root));
    installer.run(
        List.of(
            maven,
            "-B",
            "-f",
            pom.toString(),
            PLUGIN + ":copy",
            PLUGIN + ":copy-dependencies",
            artifact,
            "-DincludeScope=runtime",
            into + lib));
  }

  @Override
  public String remedy(@Nullable String wanted) {
    return "Give the folder of an installation as 'home', or see that this works: mvn dependency:get -Dartifact="
        + coordinates(wanted);
  }

  private String coordinates(@Nullable String wanted) {
    return software.group() + ":" + software.artifact() + ":" + release(wanted);
  }

  private Path maven() throws UnavailableException {
    return machine
        .program("mvn")
        .orElseThrow(
            () ->
                new UnavailableException(
                    "With mvn on PATH, storebench installs it: apt-get install maven (macOS: brew install maven)"));
  }
}
