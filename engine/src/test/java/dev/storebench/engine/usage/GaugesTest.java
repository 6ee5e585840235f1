package dev.storebench.engine.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.storebench.results.raw.Meter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The system's counts of a real shell, against what that shell is known to do. */
@EnabledOnOs(OS.LINUX)
class GaugesTest {
  private static final long MIB = 1 << 20;
  private static final long SELF = ProcessHandle.current().pid();

  private final Gauges gauges = new LinuxGauges();
  private final Lineage lineage = new Lineage();
  private final Family family = new Family("shell", gauges, System::nanoTime);

  @TempDir Path folder;
  private Process shell;

  @BeforeEach
  void start() throws Exception {
    Path script = Path.of(GaugesTest.class.getResource("family.sh").toURI());
    ProcessBuilder builder = new ProcessBuilder("bash", script.toString());
    builder.environment().put("LC_ALL", "C");
    shell = builder.directory(folder.toFile()).start();
  }

  @AfterEach
  void end() throws Exception {
    shell.descendants().forEach(ProcessHandle::destroyForcibly);
    shell.destroyForcibly().waitFor();
  }

  @Test
  void childThatCameAndWentBetweenTwoSamplesIsCounted() throws IOException {
    step();
    Meter meter = read();
    double millis =
        Pattern.compile("m([\\d.]+)s")
            .matcher(Files.readString(folder.resolve("times")))
            .results()
            .mapToDouble(found -> 1000 * Double.parseDouble(found.group(1)))
            .sum();
    assertThat((double) meter.cpuMillis()).isPositive().isCloseTo(millis, within(45.0));
    assumeFalse(Files.getFileStore(folder).type().matches("tmpfs|zfs"));
    assertThat(meter.diskWrittenBytes()).isBetween(4 * MIB, 5 * MIB);
  }

  @Test
  void memoryThatForksShareIsCountedOnce() throws IOException {
    step();
    step();
    long alone = read().memoryBytes();
    assertThat(alone).isBetween(16 * MIB, 70 * MIB);
    assertThat(new PortableGauges().memoryBytes(shell.pid(), false)).isCloseTo(alone, within(MIB));
    step();
    assertThat(read().memoryBytes()).isCloseTo(alone, within(3 * MIB));
    assertThat(lineage.family(shell.pid())).hasSize(4).startsWith(shell.pid());
  }

  @Test
  void bothGaugesAgreeWithTheJdkOnThisProcess() {
    for (Gauges each : List.of(gauges, new PortableGauges())) {
      long before = ownMillis();
      long counted = each.counted(SELF).cpuMillis();
      assertThat(counted).isBetween(before, ownMillis());
      assertThat(each.pids()).contains(SELF);
      assertThat(each.idleMillis()).isNotNull();
      assertThat(each.counted(Integer.MAX_VALUE)).isNull();
    }
    assertThat(gauges.idleMillis()).isPositive();
    assertThat(gauges.threadMillis(List.of(SELF), name -> true).values())
        .hasSizeGreaterThan(1)
        .allMatch(millis -> millis < ownMillis());
  }

  @Test
  void threadThatTakesThePacingNameIsFoundByIt() {
    String name = Thread.currentThread().getName();
    Thread.currentThread().setName(Sampler.PACING_THREAD + "loop");
    try {
      assertThat(gauges.threadMillis(List.of(SELF), "pacing-loop"::equals)).hasSize(1);
    } finally {
      Thread.currentThread().setName(name);
    }
  }

  @Test
  void loopbackCountsWhatCrossesIt() throws IOException {
    long before = gauges.traffic(SELF, "lo").out();
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket(loopback, server.getLocalPort());
        Socket accepted = server.accept()) {
      client.getOutputStream().write(new byte[30_000]);
      accepted.getInputStream().readNBytes(30_000);
    }
    assertThat(gauges.traffic(SELF, "lo").out() - before).isGreaterThan(30_000);
    assertThat(gauges.traffic(SELF, "absent")).isNull();
  }

  private static long ownMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }

  private void step() throws IOException {
    shell.getOutputStream().write('\n');
    shell.getOutputStream().flush();
    assertThat(shell.inputReader().readLine()).isNotNull();
  }

  private Meter read() {
    lineage.update(gauges.pids());
    return family.read(lineage.family(shell.pid()), null, null);
  }
}
