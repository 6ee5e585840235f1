package dev.storebench.adapters.mongodb;

import com.mongodb.ServerAddress;
import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.json.JsonWriterSettings;

/** One standalone mongod or a replica set, with no accounts. */
final class MongoRecipe implements Recipe {
  private static final String PROGRAM = "mongod";
  private static final String PARAMETER = "setParameter.";
  private static final long LEAST_CACHE_BYTES = 256L << 20;

  private static final Pattern TUNABLE =
      Pattern.compile(
          "(storage|operationProfiling|systemLog\\.component|net\\.compression)(\\.[a-zA-Z]\\w*)+"
              + "|setParameter\\.[a-zA-Z]\\w*|systemLog\\.(verbosity|quiet)"
              + "|net\\.(maxIncomingConnections|listenBacklog)|replication\\.oplogSizeMB");

  /** Message 21331 is "Transition to primary complete; database writes are now permitted". */
  private static final Pattern PROMOTION =
      Pattern.compile("\\{\"t\":\\{\"\\$date\":\"([^\"]+)\"},[^{]*\"id\":21331,");

  /** These move files, call out, hold secrets, or can turn the journal off unseen. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i).*(path|directory|host|endpoint|address|configString|RuntimeConfig|\\.engine)"
              + "|.*(liveRestore|openTelemetry|password|secret).*");

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Programs(
            "MongoDB",
            List.of(PROGRAM),
            List.of(),
            "mongodb",
            null,
            "micromamba create -n mongodb -c conda-forge mongodb, then activate it"));
  }

  @Override
  public Optional<Image> image(StoreSettings settings) {
    return Optional.of(Image.of("mongo", "8", settings));
  }

  @Override
  public List<Topology> topologies() {
    return List.of(ReplicaSet.TOPOLOGY);
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    List<Node> nodes = new ArrayList<>();
    List<ServerAddress> addresses = new ArrayList<>();
    for (int number = 1; number <= settings.replication().nodes(); number++) {
      String name = "mongodb-" + number;
      ServerAddress address = new ServerAddress(site.address(name), site.freePort(name));
      addresses.add(address);
      nodes.add(node(name, address, settings, site));
    }
    return Concerns.standalone(settings)
        ? new Single(nodes, "mongodb://" + addresses.get(0), new Member(addresses.get(0), settings))
        : new ReplicaSet(settings, nodes, addresses);
  }

  @Override
  public Optional<Instant> promotion(String logLine) {
    Matcher line = PROMOTION.matcher(logLine);
    return line.lookingAt()
        ? Optional.of(OffsetDateTime.parse(line.group(1)).toInstant())
        : Optional.empty();
  }

  private static Node node(String name, ServerAddress address, StoreSettings settings, Site site)
      throws IOException {
    Path folder = site.folder(name).toAbsolutePath();
    Path data = folder.resolve("data");
    Map<String, String> options = options(settings);
    options.put("net.bindIp", address.getHost());
    options.put("net.port", Integer.toString(address.getPort()));
    options.put("storage.dbPath", data.toString());
    Path file = Files.writeString(folder.resolve("mongod.conf"), config(options));
    List<String> command = List.of(site.program(PROGRAM).toString(), "--config", file.toString());
    return new Node(name, command, Map.of(), folder, List.of(data));
  }

  /** mongod does not start without its data folder, which a wipe deletes. */
  static void createData(Node node) throws IOException {
    Files.createDirectories(node.data().get(0));
  }

  /** storebench's options and then the suite's {@code server} key, by their dotted names. */
  static Map<String, String> options(StoreSettings settings) {
    if (settings.memoryBytes() < LEAST_CACHE_BYTES) {
      throw new SettingException("memory", "MongoDB's cache cannot be under 256mb; write more");
    }
    Map<String, String> options = Resources.properties("mongod.properties");
    if (!Concerns.standalone(settings)) {
      options.put("replication.replSetName", ReplicaSet.NAME);
      options.putAll(Resources.properties("member.properties"));
    }
    options.put(
        "storage.wiredTiger.engineConfig.cacheSizeGB",
        Double.toString(settings.memoryBytes() / (double) (1L << 30)));
    settings.server().forEach((key, value) -> options.put(tunable(key.strip()), value.strip()));
    return options;
  }

  private static String tunable(String name) {
    if (!TUNABLE.matcher(name).matches() || RESERVED.matcher(name).matches()) {
      throw new SettingException(
          "server",
          "'"
              + name
              + "' cannot be set on a MongoDB that storebench starts; write a tuning option by its"
              + " dotted name, such as storage.journal.commitIntervalMs or setParameter.NAME");
    }
    return name;
  }

  /** JSON is YAML, and keeps every value a plain text. Only setParameter must be nested. */
  private static String config(Map<String, String> options) {
    Document config = new Document();
    Document parameters = new Document();
    options.forEach(
        (name, value) -> {
          if (name.startsWith(PARAMETER)) {
            parameters.put(name.substring(PARAMETER.length()), value);
            config.put("setParameter", parameters);
          } else {
            config.put(name, value);
          }
        });
    return config.toJson(JsonWriterSettings.builder().indent(true).build());
  }

  private record Single(List<Node> nodes, String url, Member server) implements Deployment {
    @Override
    public void launching(Node node) throws IOException {
      createData(node);
    }

    @Override
    public boolean serves(Node node) {
      return server.answers();
    }

    @Override
    public void close() {
      server.close();
    }
  }
}
