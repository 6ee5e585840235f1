package dev.storebench.adapters.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Scope;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.StoreSettings;
import dev.storebench.adapters.api.Tls;
import dev.storebench.adapters.api.Usage.Figure;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.Certificates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Accounts and TLS, on a replica set of one member that takes TLS and plain connections. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MongoAccessIT {
  private static final String PASSWORD = "s3cr:t/@ +%";

  private Path folder;
  private Certificates certificates;
  private Mongod server;

  @BeforeAll
  void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  /** Not in takeFolder, so that a missing server skips each test by name. */
  @BeforeEach
  void start() throws Exception {
    if (server != null) {
      return;
    }
    certificates = Certificates.create(folder);
    Path key = Files.writeString(Files.createTempFile(folder, "members", ".key"), "testing");
    server =
        new Mongod(
            Mongod.HOSTED,
            folder,
            "--replSet=rs",
            "--keyFile=" + key,
            "--tlsMode=allowTLS",
            "--tlsCertificateKeyFile=" + certificates.both(),
            "--tlsCAFile=" + certificates.certificate(),
            "--tlsAllowConnectionsWithoutCertificates");
    try (MongoClient first = MongoClients.create(server.url())) {
      MongoDatabase admin = first.getDatabase("admin");
      String set = "{replSetInitiate: {_id: 'rs', members: [{_id: 0, host: '%s'}]}}";
      admin.runCommand(Document.parse(set.formatted(server.address())));
      while (!admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary")) {
        Thread.sleep(50);
      }
      admin.runCommand(user("root", "root", "root"));
    }
    try (MongoClient root = MongoClients.create("mongodb://root:root@" + server.address())) {
      root.getDatabase("shop").runCommand(user("writer", PASSWORD, "readWrite"));
      root.getDatabase("shop").runCommand(user("reader", PASSWORD, "read"));
    }
  }

  @AfterEach
  void closeStores() {
    if (server != null) {
      server.closeStores();
    }
  }

  @AfterAll
  void stop() {
    if (server != null) {
      server.close();
    }
  }

  @Test
  void readWriteOnOneDatabaseIsEnoughAndTheServersSettingsAreUnknown() throws Exception {
    Store store = create(as("writer", PASSWORD));
    store.checkRoom(1, 1);
    store.load(List.of(Mongod.REQUESTS.insert("user1", "a", "b")));
    store.settle();
    store.writeNote("note");
    assertThat(Answer.to(Mongod.REQUESTS.read("user1"), store.strongest())).hasSize(1);
    Profile profile = store.describe();
    assertThat(profile.server()).containsPattern("\\d+\\.\\d+");
    assertThat(profile.durability()).isEqualTo(Durability.SYNC);
    assertThat(profile.copies()).isOne();
    assertThat(profile.settings())
        .contains(
            new Profile.Setting("wiredTiger cache bytes", null),
            new Profile.Setting("electionTimeoutMillis", null),
            new Profile.Setting("client w", "majority"));
    assertThat(profile.toString()).doesNotContain("s3cr");
    assertThat(store.usage().get(0).figures())
        .containsOnlyKeys(Figure.DISK_BYTES, Figure.DATA_BYTES, Figure.MEMORY_BYTES);
    store.remove();
    assertThat(store.namespaces()).isEmpty();
  }

  @Test
  void readWriteIsEnoughForStatementsWhoseCollectionsAreMeasuredAndRemoved() throws Exception {
    StoreSettings writer = as("writer", PASSWORD);
    try (Script script =
            Script.open(writer, writer.url(), "storebench_own", Scope.OWN, Mongod.PATIENT);
        Script neighbour =
            Script.open(writer, writer.url(), "storebench_own2", Scope.OWN, Mongod.PATIENT)) {
      neighbour.run("{insert: 't', documents: [{_id: 1}]}");
      script.setUp(
          """
          {createIndexes: 't', indexes: [{key: {a: 1}, name: 'a'}]}
          {create: 'series', timeseries: {timeField: 'at'}}
          {create: 'view', viewOn: 't', pipeline: [{$project: {v: 0}}]}""");
      String insert = "{insert: 't', documents: [{_id: 7, v: :v}]}";
      script.check(insert, "x");
      script.check("{find: 'view'}");
      script.run(insert, "x".repeat(1_000_000));
      script.store().settle();
      assertThat(script.show("{find: 'view'}")).isEqualTo("[[7]]");
      assertThat(script.store().usage().get(0).figures().get(Figure.DATA_BYTES))
          .isBetween(1_000_000L, 1_200_000L);
      assertThat(script.store().namespaces()).contains("storebench_own", "storebench_own2");

      server.open(writer, "storebench_own", Mongod.PATIENT).remove();
      assertThat(script.store().namespaces()).doesNotContain("storebench_own");
      assertThat(neighbour.show("{find: 't'}")).isEqualTo("[[1]]");
      neighbour.store().remove();
    }
  }

  @Test
  void majorityWithoutJournalIsSyncWhereTheReplicaSetSaysSo() throws Exception {
    String url = "mongodb://root:root@" + server.address() + "/?replicaSet=rs&journal=false";
    StoreSettings root = StoreSettings.of("mongodb").at(url, null, null);
    assertThat(create(root).describe().durability()).isEqualTo(Durability.SYNC);
    assertThat(create(root.withClient(Map.of("w", "1"))).describe().durability())
        .isEqualTo(Durability.ASYNC);
  }

  @Test
  void wrongPasswordIsNamedAndNotShown() {
    Mongod.assertError(
        "auth", false, () -> create(as("writer", "mistaken")), server.address(), "wrong password");
    assertThatThrownBy(() -> create(as("writer", "mistaken")))
        .satisfies(e -> assertThat(e + " " + e.getCause()).doesNotContain("mistaken"));
  }

  @Test
  void missingLoginIsNamed() {
    Mongod.assertError("denied", false, () -> create(as(null, null)), "requires authentication");
  }

  @Test
  void databaseWithoutTheUserIsNamed() {
    StoreSettings settings = as(null, null).at(server.url() + "/shpo", "writer", PASSWORD);
    Mongod.assertError("auth", false, () -> create(settings), "\"shpo\"");
  }

  @Test
  void accountThatCannotCreateIsNamed() {
    Mongod.assertError(
        "denied",
        false,
        () -> server.create(as("reader", PASSWORD), "uncreated"),
        "not authorized on shop to execute command create");
  }

  @Test
  void trustedCertificateOfTheRightNameIsVerified() throws Exception {
    assertThat(create(secure("localhost", trusting())).describe().settings())
        .contains(new Profile.Setting("client TLS", "verified"));
  }

  @Test
  void untrustedCertificateIsRefused() {
    Mongod.assertError(
        "tls", false, () -> create(secure("localhost", new Tls(null, true))), "certification path");
  }

  @Test
  void certificateOfAnotherNameIsRefusedUnlessVerifyIsOff() throws Exception {
    Mongod.assertError(
        "tls", false, () -> create(secure("127.0.0.1", trusting())), "subject alternative name");
    assertThat(create(secure("127.0.0.1", new Tls(null, false))).describe().settings())
        .contains(new Profile.Setting("client TLS", "not verified"));
  }

  private Store create(StoreSettings settings) throws StoreException {
    return server.create(settings, settings.tls() == null ? "storebench_plain" : "secure");
  }

  private Tls trusting() {
    return new Tls(certificates.certificate().toString(), true);
  }

  private StoreSettings as(String user, String password) {
    return StoreSettings.of("mongodb").at(server.url() + "/shop", user, password);
  }

  private StoreSettings secure(String host, Tls tls) {
    String url = server.url().replace("127.0.0.1", host) + "/shop";
    return StoreSettings.of("mongodb").at(url, "writer", PASSWORD).withTls(tls);
  }

  private static Document user(String name, String password, String role) {
    return new Document("createUser", name).append("pwd", password).append("roles", List.of(role));
  }
}
