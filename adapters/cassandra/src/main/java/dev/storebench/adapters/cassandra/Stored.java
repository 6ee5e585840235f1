package dev.storebench.adapters.cassandra;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.cql.Row;

/**
 * A table or a materialized view, as system_schema has it.
 *
 * @param kind as ALTER names it
 */
record Stored(String kind, String keyspace, Row row) {
  String name() {
    return requireNonNull(row.getString(0));
  }

  String qualified() {
    return Cql.identifier(keyspace) + "." + Cql.identifier(name());
  }

  int flushPeriodMillis() {
    return row.getInt("memtable_flush_period_in_ms");
  }

  /** Whether a row of system_views is about it. */
  boolean isSubjectOf(Row view) {
    return keyspace.equals(view.getString("keyspace_name"))
        && name().equals(view.getString("table_name"));
  }
}
