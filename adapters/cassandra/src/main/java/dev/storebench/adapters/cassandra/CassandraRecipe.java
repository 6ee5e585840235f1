package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One Cassandra node on free loopback ports, with no accounts and no JMX. */
final class CassandraRecipe implements Recipe {
  private static final String NODE = "cassandra-1";
  private static final String JAVA = "java";

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Jars(
            "Cassandra",
            "org.apache.cassandra",
            "cassandra-all",
            "5.0.9",
            "apache-cassandra-",
            List.of("/usr/share/cassandra", "/opt/cassandra")),
        new Software.Programs(
            "Java",
            List.of(JAVA),
            List.of("/usr/lib/jvm/*/bin", "/Library/Java/JavaVirtualMachines/*/Contents/Home/bin"),
            "openjdk",
            "17",
            "apt-get install openjdk-17-jre-headless (macOS: brew install --cask temurin@17)"));
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    NodeSettings node = NodeSettings.of(settings);
    Path folder = site.folder(NODE).toAbsolutePath();
    int port = site.freePort();
    Path yaml =
        Files.writeString(folder.resolve("cassandra.yaml"), node.yaml(site.freePort(), port));
    Path temporary = Files.createDirectories(folder.resolve("tmp"));
    List<String> command =
        List.of(
            site.program(JAVA).toString(),
            "@" + copy("jvm.options", folder),
            "-Xms" + node.heapMebibytes() + "m",
            "-Xmx" + node.heapMebibytes() + "m",
            "-javaagent:" + memoryMeter(site.jars()),
            "-Dcassandra.config=" + yaml.toUri(),
            "-Dcassandra.storagedir=" + folder,
            "-Dcassandra.triggers_dir=" + Files.createDirectories(folder.resolve("triggers")),
            "-Dlogback.configurationFile=" + copy("logback.xml", folder),
            // Native libraries are unpacked at each start, and a kill leaves them behind.
            "-Djava.io.tmpdir=" + temporary,
            "-Djna.tmpdir=" + temporary,
            "-cp",
            site.jars().stream().map(Path::toString).collect(joining(File.pathSeparator)),
            "org.apache.cassandra.service.CassandraDaemon");
    return new Single(List.of(new Node(NODE, command, Map.of(), folder, List.of())), port);
  }

  private static Path copy(String resource, Path folder) throws IOException {
    return Files.writeString(folder.resolve(resource), Resources.text(resource));
  }

  private static Path memoryMeter(List<Path> jars) throws IOException {
    return jars.stream()
        .filter(jar -> jar.getFileName().toString().contains("jamm-"))
        .findFirst()
        .orElseThrow(() -> new IOException("this installation of Cassandra has no jamm jar"));
  }

  private record Single(List<Node> nodes, int port) implements Deployment {
    /** The header of an OPTIONS request in version 4 of the protocol. It has no body. */
    private static final byte[] OPTIONS = {4, 0, 0, 0, 5, 0, 0, 0, 0};

    private static final byte[] LOOPBACK = {127, 0, 0, 1};
    private static final int OPCODE_AT = 4;
    private static final int SUPPORTED = 6;
    private static final int WAIT_MILLIS = 1000;

    @Override
    public String url() {
      return "cassandra://127.0.0.1:" + port;
    }

    /**
     * A lone node answers clients only once it can serve them. A driver's session would take longer
     * to ask, and would take CPU from the trial at every poll.
     */
    @Override
    public boolean serves(Node node) {
      try (Socket socket = new Socket()) {
        socket.connect(
            new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), port), WAIT_MILLIS);
        socket.setSoTimeout(WAIT_MILLIS);
        socket.getOutputStream().write(OPTIONS);
        byte[] header = socket.getInputStream().readNBytes(OPTIONS.length);
        return header.length == OPTIONS.length && header[OPCODE_AT] == SUPPORTED;
      } catch (IOException e) {
        return false;
      }
    }
  }
}
