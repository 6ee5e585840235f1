package dev.storebench.cli.runs;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.bson.Document;
import redis.clients.jedis.Jedis;

/** How many reads by key and updates a server itself has counted on one namespace's records. */
record ServerCounts(long reads, long updates) {
  static ServerCounts of(String type, String url, String namespace) throws SQLException {
    return switch (type) {
      case "redis" -> ofRedis(url);
      case "postgres" -> ofPostgres(url, namespace);
      case "mongodb" -> ofMongo(url, namespace);
      case "cassandra" -> ofCassandra(url, namespace);
      default -> throw new IllegalArgumentException(type);
    };
  }

  ServerCounts plus(long moreReads, long moreUpdates) {
    return new ServerCounts(reads + moreReads, updates + moreUpdates);
  }

  private static ServerCounts ofRedis(String url) {
    try (Jedis jedis = new Jedis(URI.create(url))) {
      String statistics = jedis.info("commandstats");
      return new ServerCounts(calls(statistics, "hgetall"), calls(statistics, "hset"));
    }
  }

  static long calls(String statistics, String command) {
    return Pattern.compile("cmdstat_" + command + ":calls=(\\d+)")
        .matcher(statistics)
        .results()
        .mapToLong(found -> Long.parseLong(found.group(1)))
        .sum();
  }

  /** An update scans the index too. */
  private static ServerCounts ofPostgres(String url, String table) throws SQLException {
    String sql =
        "SELECT idx_scan - n_tup_upd, n_tup_upd FROM pg_stat_user_tables WHERE relname = ?";
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, table);
      ResultSet row = statement.executeQuery();
      row.next();
      return new ServerCounts(row.getLong(1), row.getLong(2));
    }
  }

  private static ServerCounts ofMongo(String url, String collection) {
    try (MongoClient client = MongoClients.create(url)) {
      Document top = client.getDatabase("admin").runCommand(new Document("top", 1));
      Document own =
          top.get("totals", Document.class).get("storebench." + collection, Document.class);
      return new ServerCounts(count(own, "queries"), count(own, "update"));
    }
  }

  private static long count(Document usage, String kind) {
    return usage.get(kind, Document.class).get("count", Number.class).longValue();
  }

  private static ServerCounts ofCassandra(String url, String table) {
    URI address = URI.create(url);
    try (CqlSession session =
        CqlSession.builder()
            .addContactPoint(new InetSocketAddress(address.getHost(), address.getPort()))
            .withLocalDatacenter("datacenter1")
            .withConfigLoader(
                DriverConfigLoader.programmaticBuilder()
                    .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                    .build())
            .build()) {
      return new ServerCounts(count(session, "read", table), count(session, "write", table));
    }
  }

  private static long count(CqlSession session, String kind, String table) {
    String cql =
        "SELECT count FROM system_views.local_%s_latency WHERE keyspace_name = ? AND table_name = ?";
    return session.execute(cql.formatted(kind), table, table).one().getLong(0);
  }
}
