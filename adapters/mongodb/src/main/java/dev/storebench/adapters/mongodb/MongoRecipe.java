package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.SettingException;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.bson.Document;
import org.bson.json.JsonWriterSettings;

/** One standalone mongod on a free loopback port, with no accounts. */
final class MongoRecipe implements Recipe {
  private static final String PROGRAM = "mongod";
  private static final String NODE = "mongodb-1";
  private static final String PARAMETER = "setParameter.";
  private static final long LEAST_CACHE_BYTES = 256L << 20;

  private static final Pattern TUNABLE =
      Pattern.compile(
          "(storage|operationProfiling|systemLog\\.component|net\\.compression)(\\.[a-zA-Z]\\w*)+"
              + "|setParameter\\.[a-zA-Z]\\w*|systemLog\\.(verbosity|quiet)"
              + "|net\\.(maxIncomingConnections|listenBacklog)");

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
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    Path folder = site.folder(NODE).toAbsolutePath();
    int port = site.freePort();
    Map<String, String> options = options(settings);
    options.put("net.port", Integer.toString(port));
    options.put("storage.dbPath", Files.createDirectories(folder.resolve("data")).toString());
    Path file = Files.writeString(folder.resolve("mongod.conf"), config(options));
    List<String> command = List.of(site.program(PROGRAM).toString(), "--config", file.toString());
    return new Single(
        List.of(new Node(NODE, command, Map.of(), folder, List.of())),
        "mongodb://127.0.0.1:" + port);
  }

  /** storebench's options and then the suite's {@code server} key, by their dotted names. */
  static Map<String, String> options(StoreSettings settings) {
    if (settings.memoryBytes() < LEAST_CACHE_BYTES) {
      throw new SettingException("memory", "MongoDB's cache cannot be under 256mb; write more");
    }
    Map<String, String> options = Resources.properties("mongod.properties");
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

  private record Single(List<Node> nodes, String url) implements Deployment {
    @Override
    public boolean serves(Node node) {
      Endpoint endpoint = Endpoint.offline(url, StoreSettings.of("mongodb"));
      try (Client client = new Client(endpoint, 1, Duration.ofSeconds(1))) {
        client.call(() -> client.database().runCommand(new Document("ping", 1)));
        return true;
      } catch (StoreException e) {
        return false;
      }
    }
  }
}
