package dev.storebench.engine.run;

import dev.storebench.engine.plan.TrialPlan;
import dev.storebench.engine.trial.Link;
import dev.storebench.engine.trial.News;
import dev.storebench.engine.trial.Order;
import dev.storebench.engine.trial.TrialMain;
import dev.storebench.engine.trial.TrialSpec;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.network.Seat;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The parent's handle on a trial's JVM. No call on it blocks for long, whatever that JVM does. */
final class TrialJvm implements AutoCloseable {
  private static final long POLL_MILLIS = 20;

  private final ServerSocketChannel server;
  private final Child child;
  private final BlockingQueue<News> heard = new LinkedBlockingQueue<>();
  private final CompletableFuture<Link> link = new CompletableFuture<>();
  private final Thread listener;
  private long orderNanos;

  private TrialJvm(ServerSocketChannel server, Child child, TrialSpec spec) {
    this.server = server;
    this.child = child;
    listener = new Thread(() -> listen(spec), "trial-news");
    listener.setDaemon(true);
  }

  static TrialJvm start(Host host, Seat seat, TrialPlan plan, TrialSpec spec, TrialRecord record)
      throws IOException {
    Path socket = host.scratch().resolve("trial.sock");
    List<String> command = new ArrayList<>(seat.run(JavaCommand.of(plan, host)));
    command.addAll(List.of(TrialMain.class.getName(), socket.toString()));
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      server.bind(UnixDomainSocketAddress.of(socket));
      // It runs in the caller's folder, where a URL's relative paths start from.
      Path here = Path.of("").toAbsolutePath();
      Child child = host.start(command, Map.of(), here, record.logs().resolve("load.log"));
      TrialJvm jvm = new TrialJvm(server, child, spec);
      jvm.listener.start();
      return jvm;
    } catch (IOException e) {
      server.close();
      throw e;
    }
  }

  /**
   * The next news, or null if none comes within a moment.
   *
   * @throws IOException if the JVM has ended and all its news has been heard
   */
  @Nullable News poll() throws IOException, InterruptedException {
    News news = heard.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
    if (news != null || child.alive()) {
      return news;
    }
    server.close();
    listener.join();
    news = heard.poll();
    if (news == null) {
      throw new IOException(death());
    }
    return news;
  }

  /** Sends an order as soon as the JVM has connected. */
  @SuppressWarnings("FutureReturnValueIgnored") // poll reports a JVM that never connects.
  void order(Order order) {
    orderNanos = System.nanoTime();
    link.thenAccept(
        connected -> {
          try {
            connected.send(order);
          } catch (IOException e) {
            child.kill();
          }
        });
  }

  long pid() {
    return child.pid();
  }

  Duration sinceOrder() {
    return Duration.ofNanos(System.nanoTime() - orderNanos);
  }

  @Override
  public void close() throws IOException {
    child.kill();
    server.close();
  }

  private String death() {
    String log = child.lastLines();
    if (log.contains("OutOfMemoryError: Java heap space")) {
      return "its JVM ran out of memory. Lower max-in-flight or the size of the answers, or give it a larger heap, as with _JAVA_OPTIONS=-Xmx2g.";
    }
    int status = child.exitStatus().orElse(-1);
    return (status == Child.KILLED
            ? "its JVM was killed, as the system does when memory runs out."
            : "its JVM ended with status " + status + ".")
        + (log.isEmpty() ? "" : " The end of its log:\n" + log);
  }

  private void listen(TrialSpec spec) {
    try (Link connected = Link.accept(server)) {
      connected.send(spec);
      link.complete(connected);
      while (true) {
        heard.add(connected.receive(News.class));
      }
    } catch (IOException hungUp) {
      // The JVM has ended or is about to, and poll says how.
      link.completeExceptionally(hungUp);
    }
  }
}
