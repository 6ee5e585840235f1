package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.faults.cluster.Question.Method;
import dev.storebench.faults.host.Child;
import dev.storebench.faults.host.Host;
import dev.storebench.faults.network.Network;
import dev.storebench.faults.network.Seat;
import dev.storebench.faults.network.Wires;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A deployment on a private network. Only a process on that network reaches the nodes, and a JVM
 * cannot enter one once it runs, so the recipe runs in {@link OutpostMain}, beside the clients.
 */
final class Outpost implements Recipe.Deployment, Ground {
  private static final Duration POLL = Duration.ofMillis(10);

  private final Host host;
  private final Network network;
  private final Seat clients;
  private final Child jvm;
  private final Path socket;
  private final Map<String, Seat> seats = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();
  private final List<Node> services = new ArrayList<>();
  private String url = "";
  private volatile Optional<String> failure = Optional.empty();

  private Outpost(Host host, Network network, Seat clients, Child jvm, Path socket) {
    this.host = host;
    this.network = network;
    this.clients = clients;
    this.jvm = jvm;
    this.socket = socket;
  }

  /** Makes the network, and has the recipe write its configuration under {@code root}. */
  static Outpost start(
      List<String> java,
      Installation installation,
      StoreSettings settings,
      Host host,
      Path root,
      Path logs)
      throws IOException, InterruptedException {
    Network network = Network.open(host);
    Seat clients = network.joinClients();
    Path socket = host.scratch().resolve("post.sock");
    List<String> command = new ArrayList<>(clients.run(java));
    // It runs beside the measurement, and should cost that as little as it can.
    command.addAll(List.of("-Xms16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of(OutpostMain.class.getName(), socket.toString()));
    Child jvm = host.start(command, Map.of(), host.scratch(), logs.resolve("health-checks.log"));
    Outpost outpost = new Outpost(host, network, clients, jvm, socket);
    while (!Files.exists(socket)) {
      if (jvm.awaitExit(POLL)) {
        throw new IOException(outpost.death().orElseThrow());
      }
    }
    outpost.prepare(Question.Prepare.of(settings, root, installation));
    return outpost;
  }

  @Override
  public Wires wires() {
    return network;
  }

  @Override
  public Seat clients() {
    return clients;
  }

  @Override
  public OptionalLong checkerPid() {
    return OptionalLong.of(jvm.pid());
  }

  @Override
  public Berth berth(Node node) {
    return new ProcessBerth(host, Objects.requireNonNull(seats.get(node.name())));
  }

  /** Present once its answers can no longer be trusted. */
  @Override
  public Optional<String> death() {
    return jvm.alive()
        ? failure
        : Optional.of("the JVM that checks the nodes' health has ended:\n" + jvm.lastLines());
  }

  @Override
  public List<Node> nodes() {
    return nodes;
  }

  @Override
  public List<Node> services() {
    return services;
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public boolean mayStart(Node node) {
    return call(Method.MAY_START, node.name(), Boolean.class).orElse(false);
  }

  @Override
  public void launching(Node node) throws IOException {
    ask(new Question.Call(Method.LAUNCHING, node.name()), Boolean.class);
  }

  @Override
  public boolean form() {
    return call(Method.FORM, "", Boolean.class).orElse(false);
  }

  @Override
  public boolean serves(Node node) {
    return call(Method.SERVES, node.name(), Boolean.class).orElse(false);
  }

  @Override
  public List<Node> leaders() {
    List<String> names =
        call(Method.LEADERS, "", Question.Leaders.class)
            .map(Question.Leaders::names)
            .orElse(List.of());
    return nodes.stream().filter(node -> names.contains(node.name())).toList();
  }

  @Override
  public boolean inStep() {
    return call(Method.IN_STEP, "", Boolean.class).orElse(false);
  }

  @Override
  public List<Profile.Setting> timers() {
    return call(Method.TIMERS, "", Question.Timers.class)
        .map(Question.Timers::settings)
        .orElse(List.of());
  }

  private void prepare(Question.Prepare question) throws IOException, InterruptedException {
    Question.Prepared prepared = ask(question, Question.Prepared.class);
    url = prepared.url();
    place(prepared.nodes(), nodes);
    place(prepared.services(), services);
  }

  private void place(List<Question.Placed> all, List<Node> into)
      throws IOException, InterruptedException {
    for (Question.Placed placed : all) {
      seats.put(placed.name(), network.join(placed.address()));
      into.add(placed.node());
    }
  }

  /** Empty if it could not be asked. Unless an interrupt was the cause, that ends the trial. */
  private <T> Optional<T> call(Method method, String node, Class<T> type) {
    try {
      return Optional.of(ask(new Question.Call(method, node), type));
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        failure = Optional.of("the nodes' health could not be checked: " + e.getMessage());
      }
      return Optional.empty();
    }
  }

  private <T> T ask(Question question, Class<T> type) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      Question.write(channel, question);
      Object answer = Question.read(channel);
      if (answer instanceof Question.Refusal refusal) {
        throw new IOException(refusal.cause());
      }
      return type.cast(answer);
    }
  }
}
