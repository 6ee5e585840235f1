package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import dev.storebench.adapters.api.Recipe.Node;
import dev.storebench.adapters.api.Recipe.Site;
import java.io.File;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One Cassandra node: its place in the ring, its ports and its files. It has no JMX port. */
final class Member {
  static final String JAVA = "java";

  private static final String DATA = "data";
  private static final String HINTS = "hints";
  private static final String YAML = "cassandra.yaml";
  private static final String LAUNCH_OPTIONS = "launch.options";

  /** The header of an OPTIONS request in version 4 of the protocol. It has no body. */
  private static final byte[] OPTIONS = {4, 0, 0, 0, 5, 0, 0, 0, 0};

  private static final int OPCODE_AT = 4;
  private static final int SUPPORTED = 6;
  private static final int WAIT_MILLIS = 1000;

  /** How a node enters its ring. */
  enum Launch {
    /** With no data to fetch and no gossip to wait for. */
    FOUNDING,
    /** With the data that it had. */
    RETURNING,
    /** Empty. It streams its ranges from its peers, and takes no requests until it has them. */
    REPLACING
  }

  private final NodeSettings settings;
  private final Site site;
  private final String address;
  private final String reachedAt;
  private final int storagePort;
  private final int clientPort;
  private final long token;
  private final Path folder;
  private final Node node;

  /**
   * Makes the node's folder, which {@link #configure} completes.
   *
   * @param index from 0 to {@code count - 1}
   */
  Member(NodeSettings settings, Site site, UnaryOperator<String> reach, int index, int count)
      throws IOException {
    String name = "cassandra-" + (index + 1);
    this.settings = settings;
    this.site = site;
    address = site.address(name);
    reachedAt = reach.apply(address);
    clientPort = site.freePort(name);
    storagePort = site.freePort(name);
    token = token(index, count);
    folder = site.folder(name).toAbsolutePath();
    List<Path> data =
        Stream.of(DATA, HINTS, "commitlog", "saved_caches").map(folder::resolve).toList();
    node = new Node(name, command(count), Map.of(), folder, data);
  }

  /** The middle of one of so many equal parts of the ring. */
  static long token(int index, int count) {
    BigInteger offset =
        BigInteger.valueOf(2L * index + 1).shiftLeft(63).divide(BigInteger.valueOf(count));
    return offset.add(BigInteger.valueOf(Long.MIN_VALUE)).longValueExact();
  }

  private List<String> command(int count) throws IOException {
    Path temporary = Files.createDirectories(folder.resolve("tmp"));
    return List.of(
        site.program(JAVA).toString(),
        "@" + copy("jvm.options"),
        "@" + folder.resolve(LAUNCH_OPTIONS),
        "-Xms" + settings.heapMebibytes() + "m",
        "-Xmx" + settings.heapMebibytes() + "m",
        "-javaagent:" + memoryMeter(site.jars()),
        "-Dcassandra.config=" + folder.resolve(YAML).toUri(),
        "-Dcassandra-rackdc.properties=" + copy("cassandra-rackdc.properties").toUri(),
        "-Dcassandra.storagedir=" + folder,
        "-Dcassandra.triggers_dir=" + Files.createDirectories(folder.resolve("triggers")),
        // A wiped node gives up if these have a range with no live replica. RingHealth reads one.
        "-Dcassandra.system_traces.default_rf=" + count,
        "-Dcassandra.system_distributed.default_rf=" + count,
        "-Dlogback.configurationFile=" + copy("logback.xml"),
        // Native libraries are unpacked at each start, and a kill leaves them behind.
        "-Djava.io.tmpdir=" + temporary,
        "-Djna.tmpdir=" + temporary,
        "-cp",
        site.jars().stream().map(Path::toString).collect(joining(File.pathSeparator)),
        "org.apache.cassandra.service.CassandraDaemon");
  }

  private Path copy(String resource) throws IOException {
    return Files.writeString(folder.resolve(resource), Resources.text(resource));
  }

  private static Path memoryMeter(List<Path> jars) throws IOException {
    return jars.stream()
        .filter(jar -> jar.getFileName().toString().contains("jamm-"))
        .findFirst()
        .orElseThrow(() -> new IOException("this installation of Cassandra has no jamm jar"));
  }

  /** Writes the files for the next launch. */
  void configure(Launch launch, List<Member> ring) throws IOException {
    boolean replacing = launch == Launch.REPLACING;
    // A node that is its own seed never streams.
    String seeds =
        ring.stream()
            .filter(member -> !(replacing && member.equals(this)))
            .map(Member::peerAddress)
            .collect(joining(","));
    Files.writeString(
        folder.resolve(YAML),
        settings.yaml(
            new NodeSettings.Place(address, storagePort, clientPort, token, seeds, replacing)));
    Files.writeString(
        folder.resolve(LAUNCH_OPTIONS),
        switch (launch) {
          case FOUNDING -> "-Dcassandra.skip_wait_for_gossip_to_settle=0\n";
          case RETURNING -> "";
          case REPLACING -> "-Dcassandra.replace_address_first_boot=" + peerAddress() + "\n";
        });
  }

  Node node() {
    return node;
  }

  String clientAddress() {
    return reachedAt + ":" + clientPort;
  }

  private String peerAddress() {
    return address + ":" + storagePort;
  }

  /** False before its first launch and after a wipe. */
  boolean hasData() throws IOException {
    return site.list(folder).contains(DATA);
  }

  /**
   * Whether it keeps writes that a peer missed. {@code system_views.pending_hints} would leave out
   * the file that is being written and the one that is being delivered.
   */
  boolean holdsHints() {
    try {
      return site.list(folder.resolve(HINTS)).stream().anyMatch(name -> name.endsWith(".hints"));
    } catch (IOException unknown) {
      return true;
    }
  }

  /**
   * A node answers clients only once it has joined its ring. A driver's session would take longer
   * to ask, and would take CPU from the trial at every poll.
   */
  boolean answers() {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(reachedAt, clientPort), WAIT_MILLIS);
      socket.setSoTimeout(WAIT_MILLIS);
      socket.getOutputStream().write(OPTIONS);
      byte[] header = socket.getInputStream().readNBytes(OPTIONS.length);
      return header.length == OPTIONS.length && header[OPCODE_AT] == SUPPORTED;
    } catch (IOException e) {
      return false;
    }
  }
}
