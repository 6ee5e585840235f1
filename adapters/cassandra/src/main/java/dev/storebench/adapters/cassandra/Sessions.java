package dev.storebench.adapters.cassandra;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Tls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Opens the driver's session. */
final class Sessions {
  private Sessions() {}

  static CqlSession connect(Endpoint endpoint, DriverSettings settings) throws StoreException {
    DriverConfigLoader loader = settings.loader();
    CqlSessionBuilder builder =
        CqlSession.builder().withConfigLoader(loader).addContactPoints(lookUp(endpoint));
    if (endpoint.user() != null && endpoint.password() != null) {
      builder.withAuthCredentials(endpoint.user(), endpoint.password());
    }
    Tls tls = endpoint.tls();
    if (tls != null) {
      boolean reverseLookup =
          loader
              .getInitialConfig()
              .getDefaultProfile()
              .getBoolean(DefaultDriverOption.SSL_ALLOW_DNS_REVERSE_LOOKUP_SAN);
      builder.withSslEngineFactory(
          new ProgrammaticSslEngineFactory(tls.context(), null, tls.verify(), reverseLookup));
    }
    CqlSession session;
    try {
      session = builder.build();
    } catch (RuntimeException e) {
      throw Errors.connecting(endpoint, e);
    }
    // The driver takes any name for the local data centre, and then has no node to ask.
    Collection<Node> nodes = session.getMetadata().getNodes().values();
    if (nodes.stream().noneMatch(node -> node.getDistance() == NodeDistance.LOCAL)) {
      session.forceCloseAsync();
      throw StoreException.failed(
          "connect",
          "%s has no node in the given data centre; it has %s"
              .formatted(
                  endpoint,
                  nodes.stream().map(Node::getDatacenter).distinct().collect(joining(", "))),
          null);
    }
    return session;
  }

  /** Never empty: with no contact point the driver would try port 9042 of this machine. */
  private static List<InetSocketAddress> lookUp(Endpoint endpoint) throws StoreException {
    List<InetSocketAddress> addresses = new ArrayList<>();
    UnknownHostException unknown = null;
    for (InetSocketAddress host : endpoint.hosts()) {
      try {
        for (InetAddress address : InetAddress.getAllByName(host.getHostString())) {
          addresses.add(new InetSocketAddress(address, host.getPort()));
        }
      } catch (UnknownHostException e) {
        unknown = e;
      }
    }
    if (addresses.isEmpty()) {
      throw StoreException.failed(
          "connect", "cannot connect to " + endpoint + ": unknown host", unknown);
    }
    return addresses;
  }
}
