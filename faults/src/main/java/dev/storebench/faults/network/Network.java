package dev.storebench.faults.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Host;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A bridge in a user and network namespace of its own, with no way out. The machine's network is
 * never changed, and all of it ends with the processes of its {@link Host}.
 */
public final class Network implements Wires {
  /** Reserved for examples by RFC 5737, so that no address here stands for a real machine. */
  private static final String PREFIX = "192.0.2.";

  static final String CLIENTS = PREFIX + 254;

  private static final Duration SETUP_LIMIT = Duration.ofMinutes(1);
  private static final Duration POLL = Duration.ofMillis(5);

  private final Host host;
  private final Child hub;
  private final AtomicInteger cuts = new AtomicInteger();

  private Network(Host host, Child hub) {
    this.host = host;
    this.hub = hub;
  }

  /** Why this machine cannot have network faults, as a clause that says what to do. */
  public static Optional<String> whyNot() throws InterruptedException {
    try {
      run(script("try"));
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  public static Network open(Host host) throws IOException, InterruptedException {
    List<String> unshare = List.of("unshare", "--user", "--map-root-user", "--net");
    return new Network(host, hold(host, "hub", concat(unshare, script("hub"))));
  }

  /** The address of a node or service. They are numbered from 1. */
  public static String address(int number) {
    return PREFIX + number;
  }

  /** Adds the machine that the clients run on. */
  public Seat joinClients() throws IOException, InterruptedException {
    return join(CLIENTS);
  }

  /** Adds a machine under an {@link #address}. */
  public Seat join(String address) throws IOException, InterruptedException {
    String port = "port" + address.substring(PREFIX.length());
    List<String> unshare = concat(entry(hub), List.of("unshare", "--net"));
    List<String> join = script("join", Long.toString(hub.pid()), port, address);
    Child holder = hold(host, port, concat(unshare, join));
    return new Seat(address, entry(holder), OptionalLong.of(holder.pid()));
  }

  @Override
  public Cut partition(List<Seat> seats) {
    return new BridgeCut(this, cuts.incrementAndGet(), seats, true, 1);
  }

  @Override
  public Cut drop(List<Seat> seats, double share) {
    return new BridgeCut(this, cuts.incrementAndGet(), seats, false, share);
  }

  /** Runs the commands as one change, and returns what they print. */
  String nft(String commands) throws IOException, InterruptedException {
    // Its pid may be another process's by now, in the machine's own namespace.
    if (!hub.alive()) {
      throw new IOException("the trial's network has ended");
    }
    return run(concat(entry(hub), script("nft", commands)));
  }

  private static List<String> entry(Child holder) {
    return List.of(
        "nsenter",
        "--target",
        Long.toString(holder.pid()),
        "--user",
        "--net",
        "--preserve-credentials");
  }

  private static Child hold(Host host, String name, List<String> command)
      throws IOException, InterruptedException {
    Child child = host.start(command, Map.of(), host.scratch(), host.scratch().resolve(name));
    long startNanos = System.nanoTime();
    while (!child.lastLines().endsWith("ready")) {
      if (child.awaitExit(POLL) || System.nanoTime() - startNanos > SETUP_LIMIT.toNanos()) {
        throw new IOException("a network namespace could not be made: " + child.lastLines());
      }
    }
    return child;
  }

  private static String run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    if (process.waitFor() != 0) {
      throw new IOException(output.replaceAll("\\s+", " "));
    }
    return output;
  }

  private static List<String> script(String... arguments) throws IOException {
    try (InputStream in = Objects.requireNonNull(Network.class.getResourceAsStream("network.sh"))) {
      String text = new String(in.readAllBytes(), UTF_8);
      return concat(List.of("sh", "-c", text, "network.sh"), List.of(arguments));
    }
  }

  static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
