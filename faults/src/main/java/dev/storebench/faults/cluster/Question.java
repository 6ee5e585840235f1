package dev.storebench.faults.cluster;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What an {@link Outpost} is asked, and its answers. Paths travel as text. */
sealed interface Question extends Serializable {
  /** The first question. Its answer is {@link Prepared}. */
  record Prepare(
      StoreSettings settings, String root, Map<String, String> programs, List<String> jars)
      implements Question {

    static Prepare of(StoreSettings settings, Path root, Installation installation) {
      Map<String, String> programs = new HashMap<>();
      installation.programs().forEach((name, path) -> programs.put(name, path.toString()));
      return new Prepare(settings, root.toString(), programs, texts(installation.jars()));
    }

    Installation installation() {
      Map<String, Path> paths = new HashMap<>();
      programs.forEach((name, text) -> paths.put(name, Path.of(text)));
      return new Installation(paths, jars.stream().map(Path::of).toList());
    }
  }

  /** One method of the deployment. {@code node} is empty where that takes none. */
  record Call(Method method, String node) implements Question {}

  /** Those of {@link Recipe.Deployment}. */
  enum Method {
    MAY_START,
    LAUNCHING,
    FORM,
    SERVES,
    LEADERS,
    IN_STEP,
    TIMERS
  }

  record Prepared(List<Placed> nodes, List<Placed> services, String url) implements Serializable {}

  record Leaders(List<String> names) implements Serializable {}

  record Timers(List<Profile.Setting> settings) implements Serializable {}

  record Refusal(String cause) implements Serializable {}

  /** A node with its address. */
  record Placed(
      String address,
      String name,
      List<String> command,
      Map<String, String> environment,
      String folder,
      List<String> data)
      implements Serializable {

    static Placed of(Recipe.Node node, String address) {
      return new Placed(
          address,
          node.name(),
          List.copyOf(node.command()),
          Map.copyOf(node.environment()),
          node.folder().toString(),
          texts(node.data()));
    }

    Recipe.Node node() {
      return new Recipe.Node(
          name, command, environment, Path.of(folder), data.stream().map(Path::of).toList());
    }
  }

  /** The socket lies in a folder that only this user can enter. */
  static void write(SocketChannel channel, Serializable message) throws IOException {
    ObjectOutputStream out = new ObjectOutputStream(Channels.newOutputStream(channel));
    out.writeObject(message);
    out.flush();
  }

  static Object read(SocketChannel channel) throws IOException {
    try {
      return new ObjectInputStream(Channels.newInputStream(channel)).readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException("storebench's jars changed during the run", e);
    }
  }

  private static List<String> texts(List<Path> paths) {
    return paths.stream().map(Path::toString).toList();
  }
}
