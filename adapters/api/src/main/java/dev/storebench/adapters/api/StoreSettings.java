package dev.storebench.adapters.api;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a suite says about one store.
 *
 * @param name the user's own text: never use it in a path, a command or a query
 * @param url the user's own server, or null when storebench hosts the store
 * @param memoryBytes per node; heaps and caches follow from it
 * @param server passed to the store's own configuration, after storebench's settings
 * @param client passed to the driver
 * @param tls null unless the suite has the key; the URL may still ask for TLS
 * @param home the absolute path of an installation to start the store from
 * @param version the leading numbers of the version to start
 * @param gateway null unless the nodes run in containers. Clients then cannot reach the addresses
 *     that nodes announce, and every node's ports are mapped to the same numbers on this host
 */
public record StoreSettings(
    String name,
    String type,
    @Nullable String url,
    @Nullable String user,
    @Nullable String password,
    Durability durability,
    long memoryBytes,
    Map<String, String> server,
    Map<String, String> client,
    @Nullable Tls tls,
    @Nullable String home,
    @Nullable String version,
    Replication replication,
    @Nullable String gateway)
    implements Serializable {

  /** The memory of a node unless the suite says otherwise. */
  public static final long DEFAULT_MEMORY_BYTES = 1L << 30;

  /** A store that storebench hosts, with every default. */
  public static StoreSettings of(String type) {
    return new StoreSettings(
        type,
        type,
        null,
        null,
        null,
        Durability.SYNC,
        DEFAULT_MEMORY_BYTES,
        Map.of(),
        Map.of(),
        null,
        null,
        null,
        Replication.SINGLE,
        null);
  }

  /** These settings for a server of the user's own. */
  public StoreSettings at(String url, @Nullable String user, @Nullable String password) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withDurability(Durability durability) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withMemory(long memoryBytes) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withServer(Map<String, String> server) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withClient(Map<String, String> client) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withTls(Tls tls) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withSoftware(@Nullable String home, @Nullable String version) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withReplication(Replication replication) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  public StoreSettings withGateway(@Nullable String gateway) {
    return new StoreSettings(
        name,
        type,
        url,
        user,
        password,
        durability,
        memoryBytes,
        server,
        client,
        tls,
        home,
        version,
        replication,
        gateway);
  }

  /** The host that a client must connect to, to reach a node at this address. */
  public String reach(String address) {
    return gateway == null ? address : gateway;
  }

  /** Leaves out the URL and the password, which may be secret. */
  @Override
  public String toString() {
    return name + " (" + type + ")";
  }
}
