package dev.storebench.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The real command, for benchmarks that time it whole. */
public final class Launcher {
  private Launcher() {}

  /** Runs {@code ./storebench} with this option for its heap. It must exit with 0. */
  public static void run(String heap, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("./storebench"));
    command.addAll(List.of(arguments));
    ProcessBuilder launcher =
        new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD);
    launcher.environment().put("JAVA_OPTS", heap);
    int exitCode = launcher.start().waitFor();
    if (exitCode != 0) {
      throw new IOException(String.join(" ", command) + " exited with " + exitCode);
    }
  }

  /** Prints a figure with whether it met its target, and returns that. */
  public static boolean tell(boolean met, String figure) {
    System.out.println((met ? "met     " : "MISSED  ") + figure);
    return met;
  }
}
