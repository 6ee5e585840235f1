package dev.storebench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A command in a JVM of its own, for callers in Java: the Maven goals and the entry class.
 *
 * <p>The arguments go over the fork's stdin, so no password shows in the process list. When that
 * pipe closes, the fork ends as on Ctrl-C. So it does not outlast its caller, however that dies.
 */
public final class Fork {
  private static final int HUNG_UP = 128 + 1;

  private final List<Path> classPath;
  private final Path directory;
  private final Consumer<String> output;

  /**
   * Starts nothing yet.
   *
   * @param directory where relative paths start from
   * @param output gets each line that a command prints, on either stream
   */
  public Fork(List<Path> classPath, Path directory, Consumer<String> output) {
    this.classPath = List.copyOf(classPath);
    this.directory = directory;
    this.output = output;
  }

  /** The fork's own entry point. */
  public static void main(String[] unused) throws IOException, ClassNotFoundException {
    String[] arguments = (String[]) new ObjectInputStream(System.in).readObject();
    Thread watch = new Thread(Fork::endWithCaller, "caller-watch");
    watch.setDaemon(true);
    watch.start();
    Main.main(arguments);
  }

  /** Runs a command to its end. If interrupted, it first lets the command stop what it started. */
  public Ending run(List<String> arguments) throws IOException, InterruptedException {
    Process process = builder().start();
    CompletableFuture<List<String>> lines =
        CompletableFuture.supplyAsync(
            () -> relay(process.inputReader(UTF_8)), job -> new Thread(job, "storebench").start());
    Runnable end =
        () -> {
          hangUp(process);
          process.onExit().join();
          lines.exceptionally(unread -> List.of()).join();
        };
    Thread hook = new Thread(end, "storebench-end");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
      send(arguments, process);
      List<String> printed = lines.get();
      return Ending.of(process.waitFor(), printed, directory);
    } catch (ExecutionException e) {
      throw new IOException("storebench's output cannot be read", e.getCause());
    } finally {
      end.run();
      forget(hook);
    }
  }

  /** What the launcher gives its JVM; it says why. */
  static List<String> options(int javaVersion) {
    List<String> options = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    if (javaVersion >= 23) {
      options.add("--sun-misc-unsafe-memory-access=allow");
    }
    options.addAll(List.of("-XX:FreqInlineSize=100", "-XX:MaxInlineLevel=5"));
    return options;
  }

  private ProcessBuilder builder() {
    ProcessBuilder builder =
        new ProcessBuilder().directory(directory.toFile()).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    String locale =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("C");
    if (locale.equals("C") || locale.equals("POSIX")) {
      environment.put("LC_ALL", "C.UTF-8");
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options(Runtime.version().feature()));
    Stream.of(environment.getOrDefault("JAVA_OPTS", "").split("\\s+"))
        .filter(option -> !option.isEmpty())
        .forEach(command::add);
    command.add("-cp");
    command.add(
        classPath.stream()
            .map(entry -> entry.toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator)));
    command.add(Fork.class.getName());
    return builder.command(command);
  }

  private List<String> relay(BufferedReader printed) {
    List<String> lines = new ArrayList<>();
    printed.lines().forEach(output.andThen(lines::add));
    return lines;
  }

  private static void send(List<String> arguments, Process process) {
    try {
      ObjectOutputStream pipe = new ObjectOutputStream(process.getOutputStream());
      pipe.writeObject(arguments.toArray(String[]::new));
      pipe.flush();
    } catch (IOException neverStarted) {
      // What the JVM printed says why.
      hangUp(process);
    }
  }

  private static void hangUp(Process process) {
    try {
      process.getOutputStream().close();
    } catch (IOException gone) {
      // Only a fork that has ended leaves the pipe unread.
    }
  }

  private static void forget(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running, and returns now that the fork has ended.
    }
  }

  private static void endWithCaller() {
    try {
      System.in.readAllBytes();
    } catch (IOException broken) {
      // The caller is gone all the same.
    }
    System.exit(HUNG_UP);
  }
}
