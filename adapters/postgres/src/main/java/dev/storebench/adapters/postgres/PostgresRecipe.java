package dev.storebench.adapters.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.storebench.adapters.api.Recipe;
import dev.storebench.adapters.api.Software;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One server, or a cluster under Patroni, with one ordinary account that needs no password. */
final class PostgresRecipe implements Recipe {
  private static final String NODE = "postgres-1";

  /** A standby says "read-only connections". */
  private static final Pattern PROMOTION =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d\\.\\d{3}) (?:UTC|GMT) \\[\\d+] LOG: +"
              + "database system is ready to accept connections");

  @Override
  public List<Software> software() {
    return List.of(
        new Software.Programs(
            "PostgreSQL",
            List.of("postgres", "initdb"),
            List.of(
                "/usr/lib/postgresql/*/bin",
                "/usr/pgsql-*/bin",
                "/opt/homebrew/opt/postgresql@*/bin",
                "/usr/local/opt/postgresql@*/bin"),
            "postgresql",
            null,
            "apt-get install postgresql (macOS: brew install postgresql@18)"));
  }

  @Override
  public Optional<Image> image(StoreSettings settings) {
    Image plain = Image.of("postgres", "18", settings);
    return Optional.of(
        settings.replication().topology() == null
            ? plain
            : new Image(plain.name(), Resource.text("patroni.Dockerfile")));
  }

  @Override
  public List<Topology> topologies() {
    return List.of(Patroni.TOPOLOGY);
  }

  @Override
  public Deployment prepare(StoreSettings settings, Site site) throws IOException {
    if (settings.replication().topology() != null) {
      return Patroni.prepare(settings, site);
    }
    Path folder = site.folder(NODE).toAbsolutePath();
    String address = site.address(NODE);
    int port = site.freePort(NODE);
    Resource.copy(folder, "node.sh", "unprivileged.sh", "account.sql", "pg_hba.conf");
    Files.writeString(
        folder.resolve("postgresql.conf"), Configuration.text(settings, address, port));
    List<String> command =
        List.of(
            "bash",
            "-p",
            "node.sh",
            site.program("initdb").toString(),
            site.program("postgres").toString());
    return new Single(
        List.of(new Node(NODE, command, Map.of(), folder, List.of(folder.resolve("data")))),
        url(settings.reach(address) + ":" + port),
        settings.gateway() != null);
  }

  @Override
  public Optional<Instant> promotion(String logLine) {
    return Optional.of(PROMOTION.matcher(logLine))
        .filter(Matcher::find)
        .map(found -> Instant.parse(found.group(1) + "T" + found.group(2) + "Z"));
  }

  /** For the ordinary account, on hosts and ports that commas part. */
  static String url(String addresses) {
    return "jdbc:postgresql://" + addresses + "/postgres?user=storebench";
  }

  private record Single(List<Node> nodes, String url, boolean contained) implements Deployment {
    /**
     * The lock file comes first: another run's server may have taken the port during initdb. A
     * container holds its port from the start.
     */
    @Override
    public boolean serves(Node node) {
      Endpoint endpoint = Endpoint.of(url, StoreSettings.of("postgres"));
      try (Client client = new Client(endpoint, 1, Duration.ofSeconds(1))) {
        Path lock = node.folder().resolve("data/postmaster.pid");
        return (contained || Files.readString(lock, ISO_8859_1).contains("\nready"))
            && !client.call(Connection::isClosed);
      } catch (IOException | StoreException e) {
        return false;
      }
    }
  }
}
