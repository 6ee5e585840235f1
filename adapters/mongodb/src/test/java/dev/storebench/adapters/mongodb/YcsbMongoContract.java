package dev.storebench.adapters.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.YcsbBinding;
import dev.storebench.adapters.testkit.YcsbContract;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.bson.types.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** YCSB's binding on a standalone server that another test has started. */
abstract class YcsbMongoContract extends YcsbContract {
  abstract String url();

  abstract MongoClient admin();

  @Override
  protected Adapter adapter() {
    return new MongoAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    return Map.of("mongodb.url", url());
  }

  @Override
  protected Writes writes() {
    return Writes.REFUSES_BOTH;
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("mongodb.url", "mongo://me:hunter2@127.0.0.1"),
        Map.entry("mongodb.url", "mongodb://me:hunter2@127.0.0.1/?w=0"),
        Map.entry("mongodb.writeConcern", "unacknowledged"),
        Map.entry("mongodb.writeConcern", "safe"),
        Map.entry("mongodb.readPreference", "second"),
        Map.entry("mongodb.maxconnections", "0"),
        Map.entry("mongodb.upsert", "1"),
        Map.entry("batchsize", "ten"));
  }

  @Override
  protected void plant(String table, Map<String, Map<String, String>> records) {
    records.forEach(
        (key, fields) -> {
          Document document = new Document("_id", key);
          fields.forEach((name, value) -> document.put(name, value.getBytes(UTF_8)));
          admin().getDatabase("ycsb").getCollection(table).insertOne(document);
        });
  }

  @Override
  protected Map<String, String> dig(String table, String key) {
    Map<String, String> fields = new HashMap<>();
    for (Document found :
        admin().getDatabase("ycsb").getCollection(table).find(new Document("_id", key))) {
      found.remove("_id");
      found.forEach(
          (name, value) -> fields.put(name, new String(((Binary) value).getData(), UTF_8)));
    }
    return fields;
  }

  @Test
  void withUpsertAnInsertReplacesAndAdminIsNeverTheDatabase() throws Exception {
    try (Store store =
        open("a.b c", Map.of("mongodb.upsert", "true", "mongodb.url", url() + "/admin"))) {
      store.insert(REQUESTS.insert("user1", "a", "b", "c"));
      store.insert(REQUESTS.insert("user1", "x", "y", "z"));
    }
    assertThat(dig("a.b c", "user1")).isEqualTo(fields("x", "y", "z"));
    assertThatThrownBy(() -> open("system.users", Map.of())).hasMessageContaining("system.");
  }

  @ParameterizedTest
  @CsvSource({
    "'', not sent, not sent, ASYNC",
    "acknowledged, 1, not sent, ASYNC",
    "JOURNALED, not sent, true, SYNC",
    "majority, majority, not sent, SYNC"
  })
  void theWriteConcernIsYcsbs(String concern, String w, String journal, Durability durability)
      throws Exception {
    try (Store store =
        open("t", Map.of("mongodb.writeConcern", concern, "mongodb.maxconnections", "1"))) {
      Profile profile = store.describe();
      assertThat(profile.durability()).isEqualTo(durability);
      assertThat(profile.settings())
          .contains(
              new Profile.Setting("client w", w),
              new Profile.Setting("client journal", journal),
              new Profile.Setting("client maxPoolSize", "1"));
    }
  }

  @Test
  void theDefaultUrlWinsOverAWriteConcernAndThatIsSaid() {
    YcsbBinding.Access access = binding().read(Map.of("mongodb.writeConcern", "majority"));
    assertThat(access.location()).isEqualTo("mongodb://localhost:27017/ycsb?w=1");
    assertThat(access.warnings()).singleElement().asString().contains("writeConcern", "w=1");
  }
}
