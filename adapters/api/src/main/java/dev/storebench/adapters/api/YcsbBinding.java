package dev.storebench.adapters.api;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Stands in for one of YCSB's bindings: it takes that binding's properties, and keeps records
 * exactly where and how that binding does, so that either tool can use what the other loaded.
 */
public interface YcsbBinding {
  /** As on YCSB's command line, such as {@code cassandra-cql}. The first is the usual one. */
  List<String> names();

  /** The binding's own properties. Each is either obeyed, warned of or refused. */
  Set<String> properties();

  /** Whether the properties mean this adapter's store, where several share a binding. */
  default boolean serves(Map<String, String> properties) {
    return true;
  }

  /**
   * Reads the binding's properties, with YCSB's defaults. Must not connect.
   *
   * @param properties all that the user gave, YCSB's core properties among them
   * @throws SettingException whose key is the property at fault
   */
  Access read(Map<String, String> properties);

  /**
   * Opens the user's table, which need not be an identifier, in the binding's layout. {@link
   * Store#create()} makes what is missing, and changes nothing that exists. {@link Store#remove()}
   * and notes are refused: the table is the user's. Values are printable ASCII, as YCSB's are.
   *
   * @param target with the settings and location of an {@link Access}. Its namespace is not used
   * @param properties as they were given to {@link #read}
   */
  Store open(Target target, String table, Map<String, String> properties) throws StoreException;

  /**
   * Where the store is.
   *
   * @param location for {@link Target#location()}: a URL, or an embedded store's folder or file
   * @param warnings sentences about properties that have no effect, or another than in YCSB
   */
  record Access(StoreSettings settings, String location, List<String> warnings) {
    public Access {
      warnings = List.copyOf(warnings);
    }
  }
}
