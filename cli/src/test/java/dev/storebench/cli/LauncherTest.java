package dev.storebench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher script, with stand-ins for Java and Maven, called by a link from elsewhere. */
class LauncherTest {
  private static final Path TOOLS = Path.of("src/test/resources/launcher").toAbsolutePath();

  private final Map<String, String> environment = new HashMap<>();
  private Path root;
  private Path caller;

  @BeforeEach
  void makeAClone(@TempDir Path folder) throws IOException {
    root = Files.createDirectory(folder.toRealPath().resolve("a clone"));
    caller = Files.createDirectory(root.resolveSibling("else where"));
    Files.copy(Path.of("../storebench"), root.resolve("storebench"), COPY_ATTRIBUTES);
    Files.createFile(root.resolve("pom.xml"));
    Files.createSymbolicLink(caller.resolve("sb"), Path.of("../a clone/storebench"));
    environment.put("PATH", TOOLS.resolve("bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", TOOLS.toString());
    environment.put("JAVA_VERSION", "17.0.1");
  }

  @Test
  void itBuildsOnStderrAndRunsInTheCallersDirectory() throws Exception {
    Session session = finish(start());

    assertThat(session.exitCode()).isZero();
    assertThat(session.err()).contains("maven ran");
    assertThat(session.out().lines())
        .startsWith(caller.toString())
        .endsWith("-jar", root + "/cli/target/storebench.jar", "two words", "*");
  }

  @Test
  void onlyAChangedSourceIsBuiltAgain() throws Exception {
    finish(start());
    assertThat(finish(start()).err()).isEmpty();

    Files.setLastModifiedTime(root.resolve("cli/target/storebench.jar"), FileTime.fromMillis(1000));
    assertThat(finish(start()).err()).contains("maven ran");
    assertThat(finish(start()).err()).isEmpty();
  }

  @Test
  void twoAtOnceShareOneBuild() throws Exception {
    Process first = start();
    Process second = start();

    assertThat(finish(first).exitCode()).isZero();
    assertThat(finish(second).exitCode()).isZero();
    assertThat(root.resolve("builds")).hasContent("build");
  }

  @Test
  void theLockOfALauncherThatDiedIsTakenOver() throws Exception {
    Process gone = new ProcessBuilder("true").start();
    gone.waitFor();
    Path lock = Files.createDirectory(root.resolve("target")).resolve("launcher.lock");
    Files.createSymbolicLink(lock, Path.of(Long.toString(gone.pid())));

    assertThat(finish(start()).exitCode()).isZero();
  }

  @Test
  void aFailedBuildRunsNothing() throws Exception {
    Files.createFile(root.resolve("broken"));

    Session session = finish(start());

    assertThat(session.exitCode()).isEqualTo(3);
    assertThat(session.out()).isEmpty();
    assertThat(session.err()).contains("the build failed");
  }

  @Test
  void anOldOrMissingJavaIsNamed() throws Exception {
    environment.put("JAVA_VERSION", "1.8.0_402");
    assertThat(finish(start()).err()).contains("is Java 8", "JDK 17");

    environment.put("JAVA_HOME", caller.toString());
    assertThat(finish(start()).err()).contains("there is no " + caller + "/bin/java");
  }

  @Test
  void onlyAJavaThatKnowsTheUnsafeOptionGetsIt() throws Exception {
    assertThat(finish(start()).out()).doesNotContain("unsafe");

    environment.put("JAVA_VERSION", "25");
    assertThat(finish(start()).out()).contains("--sun-misc-unsafe-memory-access=allow");
  }

  @Test
  void inAnArchiveItRunsTheJarAboveItAndBuildsNothing() throws Exception {
    Path script = Files.createDirectory(root.resolve("bin")).resolve("storebench");
    Files.move(root.resolve("storebench"), script);
    Files.createSymbolicLink(root.resolve("storebench"), script);
    assertThat(finish(start()).err()).contains("there is no " + root + "/storebench.jar");

    Files.createFile(root.resolve("storebench.jar"));
    Session session = finish(start());
    assertThat(session.err()).isEmpty();
    assertThat(session.out().lines()).endsWith("-jar", root + "/storebench.jar", "two words", "*");
  }

  @Test
  void aLockThatCannotBeMadeIsNotWaitedFor() throws Exception {
    Files.createFile(Files.createDirectory(root.resolve("target")).resolve("launcher.lock"));

    assertThat(finish(start()).err()).contains("launcher.lock cannot be made");
  }

  @Test
  void gitBashOnWindowsIsSentToWsl() throws Exception {
    environment.put("OSTYPE", "msys");
    Session session = finish(start());

    assertThat(session.exitCode()).isEqualTo(3);
    assertThat(session.err().lines()).singleElement().asString().contains("WSL");
  }

  private Process start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(caller.resolve("sb").toString(), "two words", "*");
    builder.environment().putAll(environment);
    return builder.directory(caller.toFile()).start();
  }

  private static Session finish(Process process) throws IOException, InterruptedException {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Session(process.waitFor(), out, err);
  }
}
