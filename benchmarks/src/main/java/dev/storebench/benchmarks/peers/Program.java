package dev.storebench.benchmarks.peers;

import dev.storebench.benchmarks.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a peer to its end. */
final class Program {
  static final Path JAR = Path.of("benchmarks/target/benchmarks.jar").toAbsolutePath();

  private Program() {}

  /** Runs a main class in a fresh JVM. The last line that it prints is its sample. */
  static Sample jvm(List<String> options, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // Of two class paths the later counts, so an option may replace this one.
    command.addAll(List.of("-cp", JAR.toString()));
    command.addAll(options);
    command.add(main.getName());
    Stream.of(arguments).map(String::valueOf).forEach(command::add);
    return Sample.parse(lastLine(command));
  }

  static String lastLine(List<String> command) throws IOException, InterruptedException {
    try (Scratch scratch = Scratch.create()) {
      Path out = scratch.path().resolve("out");
      Path errors = scratch.path().resolve("errors");
      ProcessBuilder builder = new ProcessBuilder(command);
      int exitCode =
          builder.redirectOutput(out.toFile()).redirectError(errors.toFile()).start().waitFor();
      List<String> lines = Files.readAllLines(out);
      if (exitCode != 0 || lines.isEmpty()) {
        throw new IOException(
            command + " exited with " + exitCode + ":\n" + Files.readString(errors));
      }
      return lines.get(lines.size() - 1);
    }
  }
}
