package dev.storebench.adapters.postgres;

import java.util.Locale;

/** The statements in {@code statements.sql}, each under a comment with its name. */
enum Sql {
  CREATE_RECORDS,
  CREATE_EXPIRY_INDEX,
  CREATE_SERIES,
  CREATE_COUNTERS,
  CREATE_NOTE,
  CREATE_SCHEMA,
  BACKEND,
  ENTER_SCHEMA,
  USE_UTC,
  FORBID_WRITES,
  END_ABANDONED,
  READ,
  SCAN,
  INSERT,
  UPSERT,
  UPDATE,
  DELETE,
  READ_EACH,
  INSERT_IF_NEW,
  UPDATE_GIVEN,
  SWEEP,
  APPEND,
  APPEND_AGAIN,
  RANGE,
  INCREMENT,
  TOTAL,
  COPY_RECORDS,
  COPY_ITEMS,
  CLOCK,
  LIFT_TIMEOUT,
  VACUUMS,
  CHECKPOINT,
  WRITE_NOTE,
  READ_NOTE,
  TABLES,
  SCHEMAS,
  DROP,
  DROP_SCHEMA,
  SETTINGS,
  PERSISTENCE,
  ENCRYPTED,
  READ_ONLY,
  FLUSHED,
  REPLAYED,
  STREAMING,
  WRITE_NOTHING,
  MARK_LOG,
  SWITCH_LOG,
  UNARCHIVED,
  SYSTEM_IDENTIFIER,
  UNLOGGED,
  SLOTS,
  CLONED,
  SIZE,
  BUFFERS,
  YCSB_PERSISTENCE,
  YCSB_SIZE,
  RECONNECT_INTERVAL;

  private final String template = find(name().toLowerCase(Locale.ROOT));

  /** With the placeholders that {@link Schema} fills. */
  String template() {
    return template;
  }

  private static String find(String name) {
    String all = Resource.text("statements.sql");
    int start = all.indexOf("-- " + name + "\n");
    return all.substring(start, all.indexOf(";\n", start)).replaceAll("(?m)^--.*", "").strip();
  }
}
