package dev.storebench.benchmarks.bare;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.storebench.adapters.api.Target;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;

/** One session with the driver's defaults, at the adapter's consistency level. */
final class BareCassandra implements Driver, Driver.Calls {
  private final CqlSession session;
  private final PreparedStatement select;
  private final List<PreparedStatement> updates;

  BareCassandra(Target target) {
    URI url = URI.create(target.location());
    DriverConfigLoader config =
        DriverConfigLoader.programmaticBuilder()
            .withString(
                DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
            .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "QUORUM")
            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, target.timeout())
            .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
            .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
            .build();
    session =
        CqlSession.builder()
            .addContactPoint(new InetSocketAddress(url.getHost(), url.getPort()))
            .withConfigLoader(config)
            .build();
    String table = target.namespace() + "." + target.namespace();
    String where = " WHERE \"record-key\" = ?";
    List<String> fields = target.layout().fields();
    select = session.prepare("SELECT " + String.join(", ", fields) + " FROM " + table + where);
    updates =
        fields.stream()
            .map(field -> "UPDATE " + table + " USING TTL ? SET " + field + " = ?" + where)
            .map(session::prepare)
            .toList();
  }

  @Override
  public Calls connect() {
    return this;
  }

  @Override
  public boolean read(Call call) {
    Row row = session.execute(select.bind(call.text)).one();
    if (row == null) {
      return false;
    }
    boolean whole = true;
    for (int column = 0; column < updates.size(); column++) {
      whole &= row.getBytesUnsafe(column) != null;
    }
    return whole;
  }

  /** Cassandra does not say whether the record was there. */
  @Override
  public boolean update(Call call) {
    session.execute(updates.get(call.field).bind(0, ByteBuffer.wrap(call.value), call.text));
    return true;
  }

  @Override
  public void close() {
    session.close();
  }
}
