package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.faults.network.Network;
import java.io.IOException;
import java.io.Serializable;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The far end of an {@link Outpost}: it answers one question on each connection, until killed. */
public final class OutpostMain {
  private final Map<String, String> addresses = new ConcurrentHashMap<>();
  private volatile Recipe.@Nullable Deployment deployment;

  private OutpostMain() {}

  /** Takes the path of its socket, which appears only once it listens. */
  public static void main(String[] args) throws IOException {
    Path socket = Path.of(args[0]);
    Path unready = socket.resolveSibling("post.new");
    OutpostMain outpost = new OutpostMain();
    Executor threads = Executors.newCachedThreadPool();
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(unready));
      Files.move(unready, socket);
      while (true) {
        SocketChannel channel = server.accept();
        threads.execute(() -> outpost.serve(channel));
      }
    }
  }

  private void serve(SocketChannel channel) {
    try (channel) {
      Question.write(channel, answer((Question) Question.read(channel)));
    } catch (IOException e) {
      System.err.println("A question was withdrawn: " + e);
    }
  }

  private Serializable answer(Question question) {
    try {
      return question instanceof Question.Call call
          ? call(Objects.requireNonNull(deployment), call)
          : prepare((Question.Prepare) question);
    } catch (IOException e) {
      return new Question.Refusal(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      return new Question.Refusal(e.toString());
    }
  }

  private Question.Prepared prepare(Question.Prepare question) throws IOException {
    Recipe recipe =
        ServiceLoader.load(Adapter.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(adapter -> adapter.type().equals(question.settings().type()))
            .findFirst()
            .flatMap(Adapter::recipe)
            .orElseThrow();
    LocalSite site =
        new LocalSite(
            Path.of(question.root()), question.installation(), new Random(), this::address);
    Recipe.Deployment prepared = recipe.prepare(question.settings(), site);
    deployment = prepared;
    return new Question.Prepared(
        placed(prepared.nodes()), placed(prepared.services()), prepared.url());
  }

  private String address(String node) {
    String next = Network.address(addresses.size() + 1);
    return addresses.computeIfAbsent(node, unused -> next);
  }

  private List<Question.Placed> placed(List<Node> nodes) {
    return nodes.stream().map(node -> Question.Placed.of(node, address(node.name()))).toList();
  }

  private static Serializable call(Recipe.Deployment deployment, Question.Call call)
      throws IOException {
    return switch (call.method()) {
      case MAY_START -> deployment.mayStart(node(deployment, call));
      case LAUNCHING -> {
        deployment.launching(node(deployment, call));
        yield true;
      }
      case FORM -> deployment.form();
      case SERVES -> deployment.serves(node(deployment, call));
      case LEADERS -> new Question.Leaders(deployment.leaders().stream().map(Node::name).toList());
      case IN_STEP -> deployment.inStep();
      case TIMERS -> new Question.Timers(List.copyOf(deployment.timers()));
    };
  }

  private static Node node(Recipe.Deployment deployment, Question.Call call) {
    return Stream.concat(deployment.nodes().stream(), deployment.services().stream())
        .filter(node -> node.name().equals(call.node()))
        .findFirst()
        .orElseThrow();
  }
}
