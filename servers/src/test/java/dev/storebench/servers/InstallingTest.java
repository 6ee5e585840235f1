package dev.storebench.servers;

import static dev.storebench.servers.Scene.ANY;
import static dev.storebench.servers.Scene.await;
import static dev.storebench.servers.Scene.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class InstallingTest {
  private Scene scene;

  @BeforeEach
  void machine(@TempDir Path root) throws Exception {
    scene = new Scene(root);
    scene.tool("micromamba", "conda.sh");
    scene.tool("mvn", "mvn.sh");
  }

  @Test
  void programsComeFromCondaForgeAloneAndOnlyOnce() throws Exception {
    scene.installed("later", "7.0");

    Path served = scene.served(version("8.2"));

    assertThat(served).startsWith(scene.servers.cache());
    assertThat(scene.progress.get(0)).startsWith("Installing Served 8.2 from conda-forge");
    assertThat(scene.progress).last().asString().startsWith("Installed Served 8.2.1 in ");
    assertThat(scene.served(version("8"))).isEqualTo(served);
    assertThat(scene.calls())
        .containsExactly(
            "create -y -p %s --override-channels -c conda-forge served-db=8.2"
                .formatted(served.getParent().getParent()));
  }

  @Test
  void machineWinsOverTheCache() throws Exception {
    scene.served(ANY);

    assertThat(scene.installed("later", "1.0")).isEqualTo(scene.served(ANY));
  }

  @Test
  void versionThatOneStorePickedDoesNotBecomeTheDefault() throws Exception {
    Path old = scene.served(version("6"));
    Path oldJar = scene.get(version("4.1.3"), scene.jars()).jars().get(0);

    assertThat(scene.served(ANY)).isNotEqualTo(old);
    assertThat(scene.get(ANY, scene.jars()).jars().get(0)).hasFileName("jarred-all-5.0.9.jar");
    assertThat(scene.get(version("4.1"), scene.jars()).jars().get(0)).isEqualTo(oldJar);
  }

  @Test
  void anotherVersionFromTheInstallerIsRefused() throws Exception {
    Files.writeString(scene.file("path/version"), "80.1");

    assertThatThrownBy(() -> scene.served(version("8")))
        .hasMessageStartingWith("Served 8 could not be installed")
        .hasMessageContaining("(only 80.1)");
    assertThat(installs()).isEmpty();
  }

  @Test
  void jarsAreResolvedByTheArtifactsOwnPom() throws Exception {
    List<Path> jars = scene.get(version("5.0"), scene.jars()).jars();

    assertThat(jars)
        .extracting(jar -> jar.getFileName().toString())
        .containsExactly("jarred-all-5.0.9.jar", "a-library-1.0.jar");
    assertThat(scene.calls().get(1))
        .containsPattern("-f \\S+/jarred-all-5.0.9.pom ")
        .contains("-DincludeScope=runtime");
  }

  @Test
  void partialVersionThatMavenCannotInstallSaysWhatToWrite() throws Exception {
    assertThatThrownBy(() -> scene.get(version("4.1"), scene.jars()))
        .hasMessageContainingAll("Jarred 4.1 is not on this machine", "such as 'version: 5.0.9'");
    assertThat(scene.calls()).isEmpty();
  }

  @Test
  void nothingIsInstalledWhenAnotherPieceCannotBeHad() throws Exception {
    Files.delete(scene.root.resolve("path/micromamba"));

    assertThatThrownBy(() -> scene.get(ANY, scene.jars(), scene.programs()))
        .hasMessageEndingWith("apt-get install served");
    assertThat(scene.calls()).isEmpty();
  }

  @Test
  void failureShowsTheEndOfTheOutputWithoutPasswordsAndIsTriedAgain() throws Exception {
    Path fail = scene.file("path/fail");

    assertThatThrownBy(() -> scene.served(ANY))
        .hasMessageStartingWith(
            "Served could not be installed: micromamba exited with status 7."
                + " To get it yourself: apt-get install served\n")
        .hasMessageEndingWith("  100\n  no answer from https://***@mirror.invalid/conda-forge")
        .hasMessageNotContaining("\n  50\n");
    assertThat(installs()).isEmpty();

    Files.delete(fail);
    assertThat(scene.served(ANY)).isExecutable();
  }

  @Test
  void cacheThatCannotBeMadeNamesTheVariable() throws Exception {
    scene.file("cache");

    assertThatThrownBy(() -> scene.served(ANY)).hasMessageContaining("Set XDG_CACHE_HOME");
  }

  @Test
  void interruptEndsTheToolAndRemovesItsWork() throws Exception {
    scene.file("path/hold");
    FutureTask<Path> install = new FutureTask<>(() -> scene.served(ANY));
    Thread thread = start(install);
    ProcessHandle tool = tool();
    await(() -> scene.progress.stream().anyMatch(line -> line.endsWith(" s: Linking served")));

    thread.interrupt();

    assertThatThrownBy(install::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(tool.isAlive()).isFalse();
    assertThat(installs()).isEmpty();
  }

  @Test
  void installOfAKilledRunIsNotTakenForWhole() throws Exception {
    Path hold = scene.file("path/hold");
    Process other = otherRun();
    ProcessHandle tool = tool();
    other.destroyForcibly().waitFor();
    tool.destroyForcibly();
    Files.delete(hold);
    Path half = installs().get(0);
    assertThat(half.resolve("bin/served")).isExecutable();

    assertThat(scene.served(ANY).startsWith(half)).isFalse();
    assertThat(half).doesNotExist();
  }

  @Test
  void runsAndThreadsAtOnceShareOneInstall() throws Exception {
    Path hold = scene.file("path/hold");
    Process other = otherRun();
    tool();
    FutureTask<Path> one = new FutureTask<>(() -> scene.served(ANY));
    FutureTask<Path> two = new FutureTask<>(() -> scene.served(ANY));
    start(one);
    start(two);
    await(() -> !scene.progress.isEmpty());

    Files.delete(hold);

    assertThat(one.get()).isEqualTo(two.get());
    assertThat(other.waitFor()).isZero();
    assertThat(scene.calls()).hasSize(1);
    assertThat(scene.progress)
        .containsExactly("Waiting for another run that is installing Served.");
  }

  private List<Path> installs() {
    return Machine.list(scene.servers.cache().resolve("served-db"), "*-*");
  }

  /** Waits until the stand-in has written all its files, and is held. */
  private ProcessHandle tool() throws Exception {
    Path pid = scene.root.resolve("path/pid");
    await(() -> Files.exists(pid));
    return ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
  }

  private Process otherRun() throws Exception {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Scene.class.getName(),
            scene.root.toString())
        .start();
  }

  private static Thread start(Runnable work) {
    Thread thread = new Thread(work);
    thread.start();
    return thread;
  }
}
