package dev.storebench.adapters.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.storebench.adapters.api.Fields;
import dev.storebench.adapters.api.Layout;
import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.YcsbStore;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A YCSB table over JDBC. A key's hash picks its shard, and a scan stays on its first key's. */
final class YcsbTable implements YcsbStore {
  private static final Fields NO_FIELDS = new Fields(0, 0);

  private final List<YcsbShard> shards;
  private final String table;
  private final List<String> fields;
  private final int fetchSize;
  private final String read;
  private final String scan;
  private final String insert;
  private final String upsert;
  private final String delete;
  private final Map<Fields, String> updates = new ConcurrentHashMap<>();

  YcsbTable(List<YcsbShard> shards, String quotedTable, Layout layout, int fetchSize) {
    this.shards = List.copyOf(shards);
    this.fetchSize = fetchSize;
    table = quotedTable;
    fields = layout.fields();
    read = YcsbSql.READ.text(table, fields);
    scan = YcsbSql.SCAN.text(table, fields);
    insert = YcsbSql.INSERT.text(table, fields);
    upsert = YcsbSql.UPSERT.text(table, fields);
    delete = YcsbSql.DELETE.text(table, fields);
  }

  /** Looks first, since an account that may use the table need not be allowed to create one. */
  @Override
  public void create() throws StoreException {
    String probe = YcsbSql.PROBE.text(table, fields);
    for (YcsbShard shard : shards) {
      try {
        shard.query(probe, YcsbTable::fetchNothing);
      } catch (StoreException absent) {
        shard.bulk(YcsbSql.CREATE.text(table, fields), PreparedStatement::executeUpdate);
        // A table that was there all along lacks a column, and the error names it.
        shard.query(probe, YcsbTable::fetchNothing);
      }
    }
  }

  @Override
  public void connect() throws StoreException {
    for (YcsbShard shard : shards) {
      shard.connect();
    }
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    for (YcsbShard shard : shards) {
      shard.bulk(
          upsert,
          statement -> {
            for (Request request : batch) {
              if (shardOf(request.key().toString()).equals(shard)) {
                bind(statement, request, request.writtenFields(), request.key().toString());
                statement.addBatch();
              }
            }
            return statement.executeBatch().length;
          });
    }
  }

  /** Shards may be set up differently, so this is the one that promises least. */
  @Override
  public Profile describe() throws StoreException {
    List<Profile> profiles = new ArrayList<>();
    for (YcsbShard shard : shards) {
      profiles.add(shard.describe());
    }
    return Collections.min(
        profiles,
        Comparator.comparing(Profile::durability, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparing(Profile::copies, Comparator.nullsFirst(Comparator.naturalOrder())));
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    String key = request.key().toString();
    shardOf(key)
        .query(
            read,
            statement -> {
              statement.setString(1, key);
              try (ResultSet rows = statement.executeQuery()) {
                if (!rows.next()) {
                  return 0;
                }
                reply.record(request.key());
                giveFields(rows, request.readFields(), reply);
                return 1;
              }
            });
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    String from = request.key().toString();
    shardOf(from)
        .query(
            scan,
            statement -> {
              statement.setFetchSize(Math.max(0, fetchSize));
              statement.setString(1, from);
              statement.setInt(2, request.limit());
              int found = 0;
              try (ResultSet rows = statement.executeQuery()) {
                for (; rows.next(); found++) {
                  // A CHAR column pads the key.
                  byte[] key = rows.getString("ycsb_key").stripTrailing().getBytes(UTF_8);
                  reply.record(key, 0, key.length);
                  giveFields(rows, request.readFields(), reply);
                }
              }
              return found;
            });
  }

  @Override
  public void insert(Request request) throws StoreException {
    write(insert, request, request.writtenFields());
  }

  @Override
  public void upsert(Request request) throws StoreException {
    write(upsert, request, request.writtenFields());
  }

  @Override
  public boolean update(Request request) throws StoreException {
    String sql =
        updates.computeIfAbsent(
            request.writtenFields(),
            some -> YcsbSql.UPDATE.text(table, fields.subList(some.from(), some.to())));
    return write(sql, request, request.writtenFields()) > 0;
  }

  @Override
  public void delete(Request request) throws StoreException {
    write(delete, request, NO_FIELDS);
  }

  @Override
  public List<Usage> usage() throws StoreException {
    List<Usage> all = new ArrayList<>();
    for (YcsbShard shard : shards) {
      all.addAll(shard.usage());
    }
    return all;
  }

  @Override
  public void close() {
    shards.forEach(YcsbShard::close);
  }

  private YcsbShard shardOf(String key) {
    return shards.get(Math.abs(key.hashCode() % shards.size()));
  }

  private int write(String sql, Request request, Fields written) throws StoreException {
    String key = request.key().toString();
    return shardOf(key)
        .write(
            sql,
            statement -> {
              bind(statement, request, written, key);
              return statement.executeUpdate();
            });
  }

  private static void bind(PreparedStatement statement, Request request, Fields written, String key)
      throws SQLException {
    for (int i = 0; i < written.count(); i++) {
      statement.setString(i + 1, request.value(written.from() + i).toString());
    }
    statement.setString(written.count() + 1, key);
  }

  /** By name, as the user's table may have its columns in any order. */
  private void giveFields(ResultSet row, Fields wanted, Reply reply) throws SQLException {
    for (int field = wanted.from(); field < wanted.to(); field++) {
      byte[] value = row.getBytes(fields.get(field));
      if (value != null) {
        reply.field(field, value);
      }
    }
  }

  private static int fetchNothing(PreparedStatement statement) throws SQLException {
    statement.executeQuery().close();
    return 0;
  }
}
