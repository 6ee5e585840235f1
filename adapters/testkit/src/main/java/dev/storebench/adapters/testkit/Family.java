package dev.storebench.adapters.testkit;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A process and its descendants, in whichever session. */
record Family(Process head) {
  private static final Path SHARED_MEMORY = Path.of("/proc/sysvipc/shm");

  /** Goes on until it finds nobody new, since one that was not yet reached may have forked. */
  void signal(String name) {
    Set<ProcessHandle> reached = new HashSet<>();
    while (true) {
      List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", name));
      List<String> pids = members().filter(reached::add).map(Family::pid).toList();
      if (pids.isEmpty()) {
        return;
      }
      command.addAll(pids);
      run(command);
    }
  }

  /** Also removes the System V shared memory that the family made, where Linux lists it. */
  void kill() {
    signal("STOP");
    List<ProcessHandle> members = members().toList();
    Set<String> pids = members.stream().map(Family::pid).collect(toSet());
    for (String[] segment : segments()) {
      if (pids.contains(segment[4]) && !segment[6].equals("0")) {
        run(List.of("ipcrm", "-m", segment[1]));
      }
    }
    members.forEach(ProcessHandle::destroyForcibly);
    head.onExit().join();
  }

  private Stream<ProcessHandle> members() {
    return head.isAlive()
        ? Stream.concat(Stream.of(head.toHandle()), head.descendants())
        : Stream.empty();
  }

  private static String pid(ProcessHandle process) {
    return Long.toString(process.pid());
  }

  /** Columns 1, 4 and 6 are the id, the creator and the number of users. */
  private static List<String[]> segments() {
    try {
      return Files.exists(SHARED_MEMORY)
          ? Files.readAllLines(SHARED_MEMORY).stream().map(row -> row.strip().split(" +")).toList()
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void run(List<String> command) {
    try {
      new ProcessBuilder(command).redirectError(Redirect.DISCARD).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
