package dev.storebench.faults.container;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Running;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One launch of a node in its container. */
final class Launch implements Running, Box.Listener {
  private final Box box;
  private final int number;
  private final Path log;
  private final CountDownLatch exit = new CountDownLatch(1);
  private volatile int status;
  private volatile OptionalLong pid = OptionalLong.empty();

  private Launch(Box box, int number, Path log) {
    this.box = box;
    this.number = number;
    this.log = log;
  }

  /** The number tells this launch's exit from a late report of the last one's. */
  static Launch start(
      Box box, int number, Recipe.Node node, Map<String, String> environment, Path log)
      throws IOException {
    Files.createDirectories(log.toAbsolutePath().resolveSibling(""));
    Launch launch = new Launch(box, number, log);
    launch.printed(new byte[0]);
    box.listen(launch);
    List<String> words =
        new ArrayList<>(List.of("launch", Integer.toString(number), node.folder().toString()));
    environment.forEach((name, value) -> words.add(name + "=" + value));
    words.addAll(node.command());
    box.ask(words.toArray(String[]::new));
    launch.pid =
        box.shell().stream()
            .flatMap(ProcessHandle::children)
            .mapToLong(ProcessHandle::pid)
            .findAny();
    return launch;
  }

  @Override
  public void printed(byte[] bytes) {
    try (OutputStream file = new FileOutputStream(log.toFile(), true)) {
      file.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void exited(int launch, int with) {
    if (launch == number && alive()) {
      status = with;
      exit.countDown();
    }
  }

  @Override
  public OptionalLong visiblePid() {
    return pid;
  }

  @Override
  public boolean alive() {
    return exit.getCount() > 0;
  }

  @Override
  public long kill() {
    return strike("slay", Integer.toString(number));
  }

  @Override
  public void terminate() {
    strike("terminate");
  }

  @Override
  public long freeze() {
    return strike("signal", "STOP");
  }

  @Override
  public void thaw() {
    strike("signal", "CONT");
  }

  @Override
  public boolean frozen() {
    try {
      box.ask("frozen");
      return alive();
    } catch (IOException running) {
      return false;
    }
  }

  @Override
  public boolean awaitExit(Duration limit) throws InterruptedException {
    if (box.ended()) {
      exited(number, Child.KILLED);
    }
    return exit.await(limit.toNanos(), TimeUnit.NANOSECONDS);
  }

  @Override
  public OptionalInt exitStatus() {
    return alive() ? OptionalInt.empty() : OptionalInt.of(status);
  }

  private long strike(String... words) {
    long struckNanos = System.nanoTime();
    if (alive()) {
      box.tell(words);
    }
    return struckNanos;
  }
}
