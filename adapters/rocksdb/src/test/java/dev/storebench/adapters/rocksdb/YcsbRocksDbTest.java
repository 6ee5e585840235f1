package dev.storebench.adapters.rocksdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.storebench.adapters.api.Adapter;
import dev.storebench.adapters.api.Durability;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.testkit.Answer;
import dev.storebench.adapters.testkit.YcsbContract;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.DBOptions;
import org.rocksdb.RocksDB;

class YcsbRocksDbTest extends YcsbContract {
  private interface Use<T> {
    T on(RocksDB db, ColumnFamilyHandle family) throws Exception;
  }

  @TempDir Path folder;

  @Override
  protected Adapter adapter() {
    return new RocksDbAdapter();
  }

  @Override
  protected Map<String, String> properties() {
    return Map.of("rocksdb.dir", folder.toString());
  }

  @Override
  protected Writes writes() {
    return Writes.REPLACES_BUT_UPDATES_ONLY_WHAT_EXISTS;
  }

  @Override
  protected List<Map.Entry<String, String>> mistakes() {
    return List.of(
        Map.entry("rocksdb.dir", ""),
        Map.entry("rocksdb.optionsfile", folder.resolve("absent.ini").toString()));
  }

  @Override
  protected void plant(String table, Map<String, Map<String, String>> records) throws Exception {
    Files.write(folder.resolve("CF_NAMES"), List.of("default", table));
    for (var record : records.entrySet()) {
      put(table, record.getKey(), serialized(record.getValue()));
    }
  }

  @Override
  protected Map<String, String> dig(String table, String key) throws Exception {
    byte[] stored = raw(table, (db, family) -> db.get(family, key.getBytes(UTF_8)));
    Map<String, String> fields = new HashMap<>();
    if (stored != null) {
      for (ByteBuffer in = ByteBuffer.wrap(stored); in.hasRemaining(); ) {
        fields.put(text(in), text(in));
      }
      assertThat(stored).isEqualTo(serialized(fields));
    }
    return fields;
  }

  @Test
  void anUpdateKeepsFieldsItDoesNotKnowAndAddsThoseThatLack() throws Exception {
    plant("t", Map.of("user1", Map.of("field0", "a", "field7", "h")));
    put("t", "user2", new byte[] {0, 0, 0, 9, 1});
    try (Store store = open("t", Map.of())) {
      store.update(REQUESTS.update("user1", 1, "b"));
      assertThat(Answer.to(REQUESTS.read("user1"), store).get(0).fields())
          .isEqualTo(Map.of(0, "a", 1, "b"));
      assertThatThrownBy(() -> Answer.to(REQUESTS.read("user2"), store))
          .hasMessageContaining("not in YCSB's layout");
    }
    byte[] stored = raw("t", (db, family) -> db.get(family, "user1".getBytes(UTF_8)));
    assertThat(new String(stored, UTF_8)).contains("field7\0\0\0\1h");
  }

  @Test
  void aFolderThatYcsbsReleaseWillNoLongerOpenIsWarnedOf() throws Exception {
    Files.writeString(folder.resolve("OPTIONS-000005"), "[Version]\n  rocksdb_version=5.11.3\n");
    assertThat(binding().read(properties()).warnings()).singleElement().asString().contains("0.17");
    Files.writeString(folder.resolve("OPTIONS-000011"), "[Version]\n  rocksdb_version=6.2.2\n");
    assertThat(binding().read(properties()).warnings()).isEmpty();
  }

  @Test
  void theProfileShowsYcsbsOptionsOrThoseOfTheFile() throws Exception {
    try (Store store = open("t", Map.of())) {
      store.create();
      assertThat(store.describe().durability()).isEqualTo(Durability.ASYNC);
      assertThat(store.describe().settings())
          .contains(new Profile.Setting("write_buffer_size", "134217728"));
    }
    Path file =
        Files.writeString(
            folder.resolve("own.ini"),
            """
            [Version]
            rocksdb_version=6.2.2
            options_file_version=1.1
            [DBOptions]
            manual_wal_flush=true
            [CFOptions "default"]
            write_buffer_size=1000000
            [CFOptions "t"]
            write_buffer_size=2000000
            """);
    try (Store store = open("t", Map.of("rocksdb.optionsfile", file.toString()))) {
      assertThat(store.describe().durability()).isEqualTo(Durability.NONE);
      assertThat(store.describe().settings())
          .contains(new Profile.Setting("write_buffer_size", "2000000"));
    }
  }

  private void put(String table, String key, byte[] value) throws Exception {
    raw(
        table,
        (db, family) -> {
          db.put(family, key.getBytes(UTF_8), value);
          return true;
        });
  }

  /** Like YCSB, it knows the column families from CF_NAMES alone. */
  private <T> T raw(String table, Use<T> use) throws Exception {
    RocksDB.loadLibrary();
    List<String> names = Files.readAllLines(folder.resolve("CF_NAMES"));
    List<ColumnFamilyDescriptor> descriptors =
        names.stream().map(name -> new ColumnFamilyDescriptor(name.getBytes(UTF_8))).toList();
    List<ColumnFamilyHandle> handles = new ArrayList<>();
    try (DBOptions options = new DBOptions()) {
      options.setCreateIfMissing(true).setCreateMissingColumnFamilies(true);
      try (RocksDB db = RocksDB.open(options, folder.toString(), descriptors, handles)) {
        return use.on(db, handles.get(names.indexOf(table)));
      }
    }
  }

  private static byte[] serialized(Map<String, String> fields) throws IOException {
    Map<String, String> hashed = new HashMap<>();
    new TreeMap<>(fields).forEach(hashed::put);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (var field : hashed.entrySet()) {
      for (String text : List.of(field.getKey(), field.getValue())) {
        out.writeInt(text.length());
        out.writeBytes(text);
      }
    }
    return bytes.toByteArray();
  }

  private static String text(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return new String(bytes, UTF_8);
  }
}
