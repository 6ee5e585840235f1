package dev.storebench.faults.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.storebench.faults.Eventually;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A JVM that stands for storebench leads a process group, as a terminal's job does. */
@Timeout(120)
class ParentDeathTest {
  @TempDir Path folder;
  private Host outer;
  private Child parent;
  private List<Long> family;

  /**
   * Hosts a frozen family in two groups, a child that keeps writing to the scratch folder, and an
   * undo.
   */
  static final class Parent {
    private Parent() {}

    public static void main(String[] arguments) throws Exception {
      Path here = Path.of("");
      Path log = Path.of("children.log");
      Host host = Host.open(Path.of("data"));
      String family = "trap '' HUP; set -m; sleep 100 & echo $! > grandchild; set +m; wait";
      Child frozen = host.start(List.of("bash", "-c", family), Map.of(), here, log);
      String grandchild = Eventually.line(Path.of("grandchild"));
      String scribble = "for i in $(seq 2000); do mkdir -p \"$0/$i\"; sleep 0.02; done";
      Child writer =
          host.start(List.of("sh", "-c", scribble, host.scratch().toString()), Map.of(), here, log);
      host.defer(List.of("sh", "-c", "echo yes > undone"), Map.of(), here, log);
      frozen.freeze();
      Eventually.holds("frozen", frozen::frozen);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(host, frozen, writer)));
      Files.writeString(
          Path.of("ready"), frozen.pid() + " " + writer.pid() + " " + grandchild + "\n");
      Thread.sleep(100_000);
    }

    private static void leave(Host host, Child frozen, Child writer) {
      try (host) {
        boolean ended = writer.awaitExit(Duration.ofMillis(300));
        System.out.println("ended " + ended + ", frozen " + frozen.frozen());
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  @BeforeEach
  void startParent() throws Exception {
    outer = Host.open(folder.resolve("outer"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // Loose, so that nothing of the outer host's tidies up after the parent.
    parent =
        outer.startLoose(
            List.of(java, "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", Parent.class.getName()),
            Map.of("CLASSPATH", System.getProperty("java.class.path")),
            folder,
            folder.resolve("parent.log"));
    family =
        List.of(Eventually.line(folder.resolve("ready")).split(" ")).stream()
            .map(Long::valueOf)
            .toList();
  }

  @AfterEach
  void close() {
    outer.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sigkillOfTheParentLeavesNothingAndRunsTheUndo(boolean wholeGroup) throws Exception {
    ProcessHandle handle = ProcessHandle.of(parent.pid()).orElseThrow();
    List<Long> descendants = handle.descendants().map(ProcessHandle::pid).toList();
    assertThat(descendants).containsAll(family);
    if (wholeGroup) {
      parent.kill();
    } else {
      handle.destroyForcibly();
    }
    for (long pid : descendants) {
      Eventually.gone(pid);
    }
    assertThat(folder.resolve("data")).isEmptyDirectory();
    assertThat(folder.resolve("undone")).hasContent("yes");
  }

  @Test
  void ctrlCReachesOnlyTheParentWhichThenTidiesUp() throws Exception {
    assumeFalse(
        ignoresSigint(), "this test was started with SIGINT ignored, as by `&` in a script");
    new ProcessBuilder("bash", "-c", "kill -s INT -- -" + parent.pid()).start().waitFor();
    assertThat(parent.awaitExit(Duration.ofSeconds(60))).isTrue();
    assertThat(parent.lastLines()).contains("ended false, frozen true");
    for (long pid : family) {
      assertThat(Eventually.state(pid)).matches("|Z.*");
    }
    assertThat(folder.resolve("data")).isEmptyDirectory();
  }

  private static boolean ignoresSigint() throws Exception {
    return new ProcessBuilder("sh", "-c", "kill -s INT $$").start().waitFor() == 0;
  }
}
