package dev.storebench.faults.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectImageResponse;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.servers.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.utility.DockerImageName;

/**
 * An image that the engine has, and that has all the software asked of it.
 *
 * @param base the image that was asked for, which {@code name} is or was built on
 * @param id of that image, which a tag may later leave
 * @param installation the software's paths inside it
 */
public record Stock(
    String name, String base, String id, String architecture, Installation installation) {
  private static final int SHORT_ID = 12;

  /** Pulls the image if the engine lacks it, and builds on it if it lacks some of the software. */
  public static Stock of(
      Engine engine, Recipe.Image image, List<Software> software, Consumer<String> progress)
      throws IOException, InterruptedException {
    try {
      if (engine.architectureOf(image.name()).isEmpty()) {
        progress.accept("Pulling the image " + image.name() + ".");
      }
      String pulled = pull(engine, image.name());
      InspectImageResponse found = DockerClientFactory.lazyClient().inspectImageCmd(pulled).exec();
      String id = requireNonNull(found.getId()).replace("sha256:", "").substring(0, SHORT_ID);
      String name = image.name();
      Contents contents = Contents.of(name, software);
      String dockerfile = image.dockerfile();
      if (!contents.lacking().isEmpty() && dockerfile != null) {
        name = "localhost/storebench:" + id + "-" + Integer.toHexString(dockerfile.hashCode());
        if (engine.architectureOf(name).isEmpty()) {
          progress.accept(
              "Building %s, to add %s to %s.".formatted(name, contents.words(), pulled));
          build(name, dockerfile, pulled);
        }
        contents = Contents.of(name, software);
      }
      if (!contents.lacking().isEmpty()) {
        throw new IOException("it has no " + contents.words() + ". Name an image that has");
      }
      return new Stock(
          name, image.name(), id, requireNonNull(found.getArch()), contents.installation());
    } catch (RuntimeException e) {
      throw unusable(image, Engine.failure(e));
    } catch (IOException e) {
      throw unusable(image, e);
    }
  }

  /** The image whose containers drop packets for the nodes. */
  public static Stock filter(Engine engine, Consumer<String> progress)
      throws IOException, InterruptedException {
    Software nft = new Software.Programs("nftables", List.of("nft"), List.of(), null, null, "");
    Recipe.Image image = new Recipe.Image("alpine:3", Resource.text("filter.Dockerfile"));
    return of(engine, image, List.of(nft), progress);
  }

  /**
   * Returns the name under which the engine has it. Testcontainers answers an interrupt by pulling
   * again, and calls a pull of over two minutes a failure even if it succeeded.
   */
  private static String pull(Engine engine, String image) throws IOException, InterruptedException {
    DockerImageName name = DockerImageName.parse(image);
    FutureTask<String> pulling = new FutureTask<>(new RemoteDockerImage(name)::get);
    Thread thread = new Thread(pulling, "pull");
    thread.setDaemon(true);
    thread.start();
    try {
      return pulling.get();
    } catch (ExecutionException e) {
      if (engine.architectureOf(image).isEmpty()) {
        throw Engine.failure(e);
      }
      return new RemoteDockerImage(name).get();
    }
  }

  /** It is kept for later runs. */
  private static void build(String name, String dockerfile, String base) {
    new ImageFromDockerfile(name, false)
        .withFileFromString("Dockerfile", dockerfile)
        .withBuildArg("BASE", base)
        .get();
  }

  private static IOException unusable(Recipe.Image image, IOException cause) {
    return new IOException(
        "the image " + image.name() + " cannot be used: " + cause.getMessage() + ".", cause);
  }

  /** What a container of the image finds of the software. */
  private record Contents(Installation installation, List<String> lacking) {
    static Contents of(String image, List<Software> software) throws IOException {
      Map<String, Path> programs = new HashMap<>();
      List<Path> jars = new ArrayList<>();
      List<String> lacking = new ArrayList<>();
      try (Box box =
          Box.start(image, c -> requireNonNull(c.getHostConfig()).withNetworkMode("none"))) {
        for (Software piece : software) {
          if (piece instanceof Software.Programs wanted) {
            for (String name : wanted.executables()) {
              box.ask("program", name).stream()
                  .findFirst()
                  .ifPresentOrElse(
                      path -> programs.put(name, Path.of(path)), () -> lacking.add(name));
            }
          } else {
            List<String> found = jars(box, (Software.Jars) piece);
            found.forEach(jar -> jars.add(Path.of(jar)));
            if (found.isEmpty()) {
              lacking.add(piece.name());
            }
          }
        }
      }
      return new Contents(new Installation(programs, jars), lacking);
    }

    private static List<String> jars(Box box, Software.Jars wanted) throws IOException {
      for (String folder : wanted.folders()) {
        List<String> found = box.ask("jars", wanted.jarName(), folder);
        if (!found.isEmpty()) {
          return found;
        }
      }
      return List.of();
    }

    String words() {
      return String.join(", ", lacking);
    }
  }
}
