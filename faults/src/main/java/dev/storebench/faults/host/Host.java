package dev.storebench.faults.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.faults.host.Keeper.Mode;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One trial's processes and scratch folder. They go away on {@link #close()}, and also when this
 * JVM dies in any way. Ctrl-C at the terminal reaches none of them. Safe for many threads.
 */
public final class Host implements AutoCloseable {
  /** The environment variable that names the folder in which scratch folders are made. */
  public static final String DATA_VARIABLE = "STOREBENCH_DATA";

  private static final String PREFIX = "sb-";
  private static final String LONGEST_NAME = PREFIX + Long.toUnsignedString(-1);

  /** A little under the 104 that macOS has for a socket's path, and Linux's 108. */
  private static final int MOST_SOCKET_BYTES = 100;

  private static final Duration EXIT_LIMIT = Duration.ofSeconds(30);
  private static final Duration REMOVAL_LIMIT = Duration.ofMinutes(2);

  private final Path scratch;
  private final Claim claim;
  private final Keeper remover;
  private final List<Keeper> running = new ArrayList<>();
  private final List<Keeper> deferred = new ArrayList<>();
  private boolean closed;

  private Host(Path scratch, Claim claim, Keeper remover) {
    this.claim = claim;
    this.scratch = scratch;
    this.remover = remover;
  }

  /** Where scratch folders go: {@value #DATA_VARIABLE}, or else the temporary folder. */
  public static Path dataFolder(Map<String, String> environment) {
    String chosen = environment.getOrDefault(DATA_VARIABLE, "");
    return Path.of(chosen.isBlank() ? System.getProperty("java.io.tmpdir") : chosen);
  }

  /** Why no trial can run on this system: its processes are kept by bash, and struck by signals. */
  public static Optional<String> whyNot() {
    return whyNot(System.getProperty("os.name"));
  }

  static Optional<String> whyNot(String system) {
    return system.startsWith("Windows")
        ? Optional.of("storebench cannot measure on Windows itself, so start it inside WSL.")
        : Optional.empty();
  }

  /** Refuses a path in a scratch folder at which no Unix socket can be made. */
  public static void checkSocket(Path socket) throws IOException {
    int excess = socket.toString().getBytes(UTF_8).length - MOST_SOCKET_BYTES;
    if (excess > 0) {
      throw new IOException(
          "the data folder's path is too long for a Unix socket in it. Set %s to a path that is shorter by %d or more bytes."
              .formatted(DATA_VARIABLE, excess));
    }
  }

  /** Makes a trial's scratch folder in the {@link #dataFolder}. */
  public static Host open() throws IOException {
    return openForSockets(dataFolder(System.getenv()));
  }

  static Host openForSockets(Path parent) throws IOException {
    checkSocket(parent.toAbsolutePath().resolve(LONGEST_NAME).resolve("trial.sock"));
    return open(parent);
  }

  /**
   * Makes the scratch folder, which only this user can enter, under the given one. Removes those
   * that earlier runs left there.
   */
  public static Host open(Path parent) throws IOException {
    Optional<String> whyNot = whyNot();
    if (whyNot.isPresent()) {
      throw new IOException(whyNot.get());
    }
    Path scratch;
    try {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      scratch = Files.createTempDirectory(parent.toAbsolutePath(), PREFIX);
    } catch (IOException e) {
      throw new IOException(
          "no data folder can be made in %s. Set %s to a folder that you can write to."
              .formatted(parent, DATA_VARIABLE),
          e);
    }
    try {
      Claim claim = Claim.on(scratch);
      Claim.sweepBeside(scratch, PREFIX + "*");
      Keeper.install(scratch);
      ProcessBuilder removal =
          new ProcessBuilder("rm", "-rf", "--", scratch.toString()).redirectError(Redirect.DISCARD);
      return new Host(scratch, claim, Keeper.start(Mode.DEFERRED, scratch, removal));
    } catch (IOException e) {
      Folders.remove(scratch);
      throw e;
    }
  }

  /** The scratch folder, as an absolute path. */
  public Path scratch() {
    return scratch;
  }

  /**
   * Starts a process. Whatever it starts in turn ends with it. A program that is missing shows as
   * exit status 127 and a line in the log.
   *
   * @param environment added to storebench's own
   * @param log both of the process's streams are appended to it
   */
  public Child start(
      List<String> command, Map<String, String> environment, Path workingFolder, Path log)
      throws IOException {
    return new Child(keep(Mode.CONTAINED, builder(command, environment, workingFolder, log)), log);
  }

  /**
   * Like {@link #start}, but what the process leaves running when it exits is left alone: a user's
   * command may well start the user's own server.
   */
  public Child startLoose(
      List<String> command, Map<String, String> environment, Path workingFolder, Path log)
      throws IOException {
    return new Child(keep(Mode.LOOSE, builder(command, environment, workingFolder, log)), log);
  }

  /** Leaves a command with a keeper, to run even if this JVM is killed. */
  public Deferred defer(
      List<String> command, Map<String, String> environment, Path workingFolder, Path log)
      throws IOException {
    return new Deferred(keep(Mode.DEFERRED, builder(command, environment, workingFolder, log)));
  }

  /**
   * Kills every process, runs what is still deferred, and removes the scratch folder. An interrupt
   * does not cut it short. A second call does nothing.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    running.forEach(keeper -> keeper.tell("KILL"));
    running.forEach(keeper -> keeper.outwait(EXIT_LIMIT));
    deferred.forEach(keeper -> release(keeper, EXIT_LIMIT));
    release(remover, REMOVAL_LIMIT);
    claim.release();
  }

  private static void release(Keeper keeper, Duration limit) {
    if (keeper.hangUp()) {
      keeper.outwait(limit);
    }
  }

  private synchronized Keeper keep(Mode mode, ProcessBuilder builder) throws IOException {
    if (closed) {
      throw new IOException("the trial has ended, so no process can be started");
    }
    List<Keeper> keepers = mode == Mode.DEFERRED ? deferred : running;
    keepers.removeIf(keeper -> !keeper.process().isAlive());
    Keeper keeper = Keeper.start(mode, scratch, builder);
    keepers.add(keeper);
    return keeper;
  }

  private static ProcessBuilder builder(
      List<String> command, Map<String, String> environment, Path workingFolder, Path log)
      throws IOException {
    Path logs = log.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(logs)) {
      Files.createDirectories(logs);
    }
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(workingFolder.toAbsolutePath().toFile())
            .redirectError(Redirect.appendTo(log.toFile()));
    builder.environment().putAll(environment);
    return builder;
  }
}
