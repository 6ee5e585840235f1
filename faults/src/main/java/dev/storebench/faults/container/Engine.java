package dev.storebench.faults.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Info;
import com.github.dockerjava.api.model.Version;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.utility.DockerImageName;
import org.testcontainers.utility.ImageNameSubstitutor;

/**
 * The container engine that Testcontainers finds. Looking at it starts nothing.
 *
 * @param name with its version
 * @param limitsMemory false if it says that it passes over such limits, as without cgroups
 * @param architecture as images name it, such as "arm64"
 */
public record Engine(
    String name, String architecture, int cpus, long memoryBytes, boolean limitsMemory) {
  private static final double GIGABYTE = 1 << 30;

  /** Why there is none, and what to do. */
  public static final String NONE =
      "no container engine answers. Start Docker, or name the socket of Docker or Podman in"
          + " DOCKER_HOST";

  public static Optional<Engine> find() {
    try (DockerClient client = connect()) {
      Info info = client.infoCmd().exec();
      Version version = client.versionCmd().exec();
      String product =
          Stream.ofNullable(version.getComponents())
                  .flatMap(List::stream)
                  .anyMatch(part -> String.valueOf(part.getName()).startsWith("Podman"))
              ? "Podman"
              : "Docker";
      return Optional.of(
          new Engine(
              product + " " + version.getVersion(),
              version.getArch(),
              requireNonNull(info.getNCPU()),
              requireNonNull(info.getMemTotal()),
              !Objects.equals(info.getMemoryLimit(), false)));
    } catch (IOException | RuntimeException e) {
      // Testcontainers throws the same whatever has kept it from each socket that it tried.
      return Optional.empty();
    }
  }

  /** The architecture of an image that the engine has. Empty if it has yet to pull it. */
  public Optional<String> architectureOf(String image) throws IOException {
    String name = ImageNameSubstitutor.instance().apply(DockerImageName.parse(image)).toString();
    try (DockerClient client = connect()) {
      return Optional.ofNullable(client.inspectImageCmd(name).exec().getArch());
    } catch (NotFoundException e) {
      return Optional.empty();
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  /** A sentence, if the image is for another processor than the engine's. */
  public Optional<String> emulation(String image, String its) {
    return its.equals(architecture)
        ? Optional.empty()
        : Optional.of(
            "The image %s is for %s and the engine runs on %s, so it is emulated, and far slower than on its own hardware."
                .formatted(image, its, architecture));
  }

  /** A sentence, if so many containers may together use more memory than the engine has. */
  public Optional<String> shortage(Confinement each, int containers) {
    long needed = each.memoryBytes() * containers;
    return needed <= memoryBytes
        ? Optional.empty()
        : Optional.of(
            "Its containers may use %s, and the engine has %s. Give the engine more, or lower the store's memory."
                .formatted(size(needed), size(memoryBytes)));
  }

  /** A sentence, if the engine would refuse the container's {@code cpus}. */
  public Optional<String> tooFewCores(Confinement each) {
    return Optional.ofNullable(each.cpus())
        .filter(asked -> asked > cpus)
        .map(asked -> "Its cpus are more than the engine's " + cpus + " cores. Lower them.");
  }

  /** Such as "Docker 28.1.1 on arm64, with 4 cores and 7.7 GiB". */
  public String summary() {
    return "%s on %s, with %d cores and %s%s"
        .formatted(
            name,
            architecture,
            cpus,
            size(memoryBytes),
            limitsMemory ? "" : "; it cannot enforce a limit on memory");
  }

  static String size(long bytes) {
    return bytes < GIGABYTE
        ? (bytes >> 20) + " MiB"
        : String.format(Locale.ROOT, "%.1f GiB", bytes / GIGABYTE);
  }

  /** Testcontainers wraps the engine's own words in several exceptions of its own. */
  static IOException failure(Exception e) {
    Throwable cause = e;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String words = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return new IOException(words.strip().replaceAll("\\s+", " "), e);
  }

  /** Testcontainers' own client would start its reaper. */
  private static DockerClient connect() {
    return DockerClientProviderStrategy.getClientForConfig(
        DockerClientFactory.instance().getTransportConfig());
  }
}
