package dev.storebench.benchmarks.peers;

import dev.storebench.engine.trial.TrialMain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The peak resident memory of a run's two JVMs, by Linux's own high-water marks. */
final class PeakMemory {
  private PeakMemory() {}

  static double megabytesUntilEnd(Process run) throws IOException, InterruptedException {
    Map<Boolean, Long> kilobytes = new HashMap<>();
    while (!run.waitFor(50, TimeUnit.MILLISECONDS)) {
      for (ProcessHandle process : ProcessHandle.current().descendants().toList()) {
        Path folder = Path.of("/proc", Long.toString(process.pid()));
        try {
          boolean parent = process.pid() == run.pid();
          if (parent || isTrial(Files.readString(folder.resolve("cmdline")))) {
            Files.readAllLines(folder.resolve("status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .forEach(peak -> kilobytes.merge(parent, peak, Math::max));
          }
        } catch (IOException ended) {
          // Its last reading stands, and a process that was never read shows below.
        }
      }
    }
    if (kilobytes.size() != 2) {
      throw new IOException("/proc showed " + kilobytes.size() + " of the run's two JVMs");
    }
    return kilobytes.values().stream().mapToLong(Long::longValue).sum() / 1024.0;
  }

  /** The shells that start the trial's JVM have its main class among their arguments too. */
  private static boolean isTrial(String commandLine) {
    return commandLine.split("\0", 2)[0].endsWith("/java")
        && commandLine.contains(TrialMain.class.getName());
  }
}
