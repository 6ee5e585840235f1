package dev.storebench.servers;

import static dev.storebench.servers.Scene.ANY;
import static dev.storebench.servers.Scene.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Software;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FindingTest {
  private Scene scene;

  @BeforeEach
  void machine(@TempDir Path root) {
    scene = new Scene(root);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Redis server v=7.0.15 sha=00000000:0 bits=64  | 7.0.15
          postgres (PostgreSQL) 15.18 (Debian 15.18-0)  | 15.18
          postgres (PostgreSQL) 18beta1                 | 18
          db version v8.3.7                             | 8.3.7
          openjdk 17 2021-09-14                         | 17
          s3d 2.1                                       | 2.1
          """)
  void versionIsReadFromWhatServersPrint(String text, String version) {
    assertThat(Versions.in(text)).isEqualTo(version);
  }

  @Test
  void newestWinsByNumbersAndTheFirstAmongEquals() throws Exception {
    scene.installed("path", "9.6");
    Path first = scene.installed("later", "10.2");
    scene.installed("packages/served-10/bin", "10.2");

    assertThat(scene.served(ANY)).isEqualTo(first);
    assertThat(scene.progress).isEmpty();
  }

  @Test
  void versionPicksByWholeLeadingNumbers() throws Exception {
    scene.installed("path", "17.1");
    Path old = scene.installed("packages/served-1/bin", "1.7");

    assertThat(scene.served(version("1"))).isEqualTo(old);
    assertThat(scene.served(version("1.7.0"))).isEqualTo(old);
    assertThatThrownBy(() -> scene.served(version("17.10")))
        .hasMessage(
            "Served 17.10 is not on this machine (only 17.1, 1.7). With micromamba, mamba or conda"
                + " on PATH, storebench installs it. Give the folder of that version as 'home', or"
                + " remove 'version' and run: apt-get install served");
  }

  @Test
  void allExecutablesComeFromOneFolder() throws Exception {
    scene.script("path/served", "echo 99");
    Path whole = scene.installed("later", "1.0");

    assertThat(scene.get(ANY, scene.programs()).programs())
        .isEqualTo(Map.of("served", whole, "setup", whole.resolveSibling("setup")));
  }

  @Test
  void programThatDoesNotRunIsPassedOver() throws Exception {
    scene.installed("path", "8");
    scene.script("path/served", "echo libssl.so 3 is missing; exit 127");

    assertThatThrownBy(() -> scene.served(ANY)).hasMessageContaining("whose --version fails");
    assertThat(scene.installed("later", "1")).isEqualTo(scene.served(ANY));
  }

  @Test
  void homeIsTheOnlyPlaceThatIsLookedAt() throws Exception {
    scene.installed("path", "9.0");
    scene.tool("micromamba", "conda.sh");
    Path own = scene.installed("own/bin", "2.0");
    String home = scene.root + "/own";

    assertThat(scene.served(ANY.withSoftware(home, null))).isEqualTo(own);
    assertThat(scene.served(ANY.withSoftware(home + "/bin", "2"))).isEqualTo(own);
    assertThatThrownBy(() -> scene.served(ANY.withSoftware(home, "9")))
        .hasMessageStartingWith("Served 9 is not under its home, " + home + " (only 2.0).");
    assertThatThrownBy(() -> scene.served(ANY.withSoftware(scene.root.toString(), null)))
        .hasMessageContaining("an installation with served and setup");
    assertThat(scene.calls()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"running", "jdk"})
  void secondSoftwareKeepsItsOwnVersionAndPlaces(String jdk) throws Exception {
    Software java = new Software.Programs("Java", List.of("java"), List.of(), "openjdk", "17", "");
    scene.script("path/java", "echo openjdk 25.0.1");
    Path seventeen = scene.script(jdk + "/bin/java", "echo openjdk 17.0.15");
    Path library = scene.file("own/lib/a-library-1.0.jar");
    Path main = scene.file("own/lib/apache-jarred-4.1.3.jar");

    assertThat(scene.get(ANY.withSoftware(scene.root + "/own", "4.1"), scene.jars(), java))
        .isEqualTo(new Installation(Map.of("java", seventeen), List.of(main, library)));
  }

  @Test
  void classPathHoldsOneMainJar() throws Exception {
    Path library = scene.file("share/lib/a-library-1.0.jar");
    Path old = scene.file("share/apache-jarred-5.0.2.jar");
    Path newest = scene.file("share/apache-jarred-5.0.10-SNAPSHOT.jar");

    assertThat(scene.get(ANY, scene.jars()).jars()).containsExactly(newest, library);
    assertThat(scene.get(version("5.0.2"), scene.jars()).jars()).containsExactly(old, library);
  }

  @Test
  void findingInstallsAndWritesNothing() throws Exception {
    scene.tool("conda", "conda.sh");
    scene.tool("mvn", "mvn.sh");

    assertThat(scene.servers.find(List.of(scene.programs(), scene.jars()), version("8")))
        .extracting(Source::text)
        .containsExactly("Served 8 from conda-forge with conda", "Jarred 5.0.9 with mvn");
    assertThat(scene.calls()).isEmpty();
    assertThat(scene.root.resolve("cache")).doesNotExist();
  }

  @Test
  void cacheIsUnderHomeUnlessXdgNamesAnAbsoluteFolder() {
    assertThat(new Servers(Map.of("HOME", "/h", "XDG_CACHE_HOME", "relative")).cache())
        .isEqualTo(Path.of("/h/.cache/storebench/servers"));
    assertThat(new Servers(Map.of("HOME", "/h", "XDG_CACHE_HOME", "/x")).cache())
        .isEqualTo(Path.of("/x/storebench/servers"));
  }
}
