-- Text in [square brackets] is there only when records expire.

-- create_records
CREATE {unlogged} TABLE IF NOT EXISTS {records} (
  "$key" text COLLATE "C" CONSTRAINT "{namespace}__key" PRIMARY KEY,
  {definitions}[, "$expires" timestamptz]);

-- create_expiry_index
CREATE INDEX IF NOT EXISTS "{namespace}__expiry" ON {records} ("$expires")
  WHERE "$expires" IS NOT NULL;

-- create_series
CREATE {unlogged} TABLE IF NOT EXISTS {series} (
  key text COLLATE "C", millis bigint, id bigint, value bytea NOT NULL,
  PRIMARY KEY (key, millis, id));

-- create_counters
CREATE {unlogged} TABLE IF NOT EXISTS {counters} (
  key text COLLATE "C" PRIMARY KEY, total bigint NOT NULL);

-- create_note
-- As unlogged as the data, so that a crash that empties one empties the other.
CREATE {unlogged} TABLE IF NOT EXISTS {note} (id int PRIMARY KEY, note text NOT NULL);

-- create_schema
-- For what the user's statements make. storebench's own tables stay in the current schema.
CREATE SCHEMA IF NOT EXISTS "{namespace}";

-- backend
SELECT pg_backend_pid();

-- enter_schema
-- With no other schema on the path, no statement finds a namesake of a table that it lacks.
SET search_path = "{namespace}";

-- use_utc
-- The driver sends this machine's zone, which would move the start of a day.
SET TIME ZONE 'UTC';

-- forbid_writes
SET default_transaction_read_only = on;

-- end_abandoned
-- Or each slow statement that timed out would run on, beside its successors.
SET client_connection_check_interval = '1s';

-- read
-- With coalesce the planner cannot take the expiry index in place of the key's.
SELECT {columns} FROM {records}
  WHERE "$key" = ?[ AND coalesce("$expires", 'infinity') > now()];

-- scan
SELECT {columns}, "$key" FROM {records}
  WHERE "$key" >= ?[ AND coalesce("$expires", 'infinity') > now()] ORDER BY "$key" LIMIT ?;

-- insert
INSERT INTO {records} ({columns}, "$key"[, "$expires"])
  VALUES ({parameters}, ?[, now() + nullif(?, 0) * interval '1 second']);

-- upsert
INSERT INTO {records} ({columns}, "$key"[, "$expires"])
  VALUES ({parameters}, ?[, now() + nullif(?, 0) * interval '1 second'])
  ON CONFLICT ("$key") DO UPDATE SET {replacements}[, "$expires" = excluded."$expires"];

-- update
UPDATE {records} SET {assignments}
  WHERE "$key" = ?[ AND coalesce("$expires", 'infinity') > now()];

-- delete
DELETE FROM {records} WHERE "$key" = ?;

-- read_each
-- The LIMIT keeps the planner to one lookup for each key, as a read by itself has.
SELECT found.*, asked."$place" FROM unnest(?) WITH ORDINALITY AS asked ("$asked", "$place"),
  LATERAL (SELECT {columns} FROM {records}
    WHERE "$key" = asked."$asked"[ AND coalesce("$expires", 'infinity') > now()] LIMIT 1) AS found;

-- insert_if_new
-- A duplicate's error would roll back the rest of its batch.
INSERT INTO {records} ({columns}, "$key"[, "$expires"])
  VALUES ({parameters}, ?[, now() + nullif(?, 0) * interval '1 second'])
  ON CONFLICT ("$key") DO NOTHING;

-- update_given
-- A batch has one text, whichever fields its updates write. A null keeps a field.
UPDATE {records} SET {given}
  WHERE "$key" = ?[ AND coalesce("$expires", 'infinity') > now()];

-- sweep
DELETE FROM {records} WHERE ctid = ANY (ARRAY(
  SELECT ctid FROM {records} WHERE "$expires" <= now()
    ORDER BY "$expires" LIMIT ? FOR UPDATE SKIP LOCKED));

-- append
INSERT INTO {series} VALUES (?, ?, ?, ?);

-- append_again
INSERT INTO {series} VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING;

-- range
SELECT millis, id, value FROM {series}
  WHERE key = ? AND millis >= ? AND millis < ? ORDER BY millis, id LIMIT ?;

-- increment
INSERT INTO {counters} AS counter VALUES (?, ?)
  ON CONFLICT (key) DO UPDATE SET total = counter.total + excluded.total;

-- total
SELECT total FROM {counters} WHERE key = ?;

-- copy_records
COPY {records} ("$key", {columns}[, "$expires"]) FROM STDIN (FORMAT binary);

-- copy_items
COPY {series} FROM STDIN (FORMAT binary);

-- clock
-- As a binary timestamptz holds it: microseconds since 2000.
SELECT (extract(epoch FROM now() - timestamptz '2000-01-01 00:00+00') * 1000000)::bigint;

-- lift_timeout
SET statement_timeout = 0;

-- vacuums
-- Statistics of an empty table would make the planner scan it whole while it grows.
SELECT format('VACUUM (FREEZE, ANALYZE) %s', name)
  FROM unnest(string_to_array('{namespace} {namespace}__series {namespace}__counters', ' ')) AS own,
    to_regclass(format('%I.%I', current_schema(), own)) AS name
  WHERE pg_relation_size(name) > 0
UNION ALL
SELECT format('VACUUM (FREEZE, ANALYZE) %s', oid::regclass) FROM pg_class
  WHERE relnamespace = to_regnamespace('{namespace}')
    AND (relkind = 'p' OR (relkind IN ('r', 'm') AND pg_relation_size(oid) > 0));

-- checkpoint
CHECKPOINT;

-- write_note
INSERT INTO {note} VALUES (1, ?) ON CONFLICT (id) DO UPDATE SET note = excluded.note;

-- read_note
SELECT note FROM {note};

-- tables
SELECT tablename FROM pg_tables
  WHERE schemaname = current_schema() AND pg_has_role(tableowner, 'USAGE');

-- schemas
SELECT nspname FROM pg_namespace
  WHERE nspname <> current_schema() AND pg_has_role(nspowner, 'USAGE');

-- drop_schema
DROP SCHEMA IF EXISTS "{namespace}" CASCADE;

-- drop
DROP TABLE IF EXISTS {records}, {series}, {counters}, {note};

-- settings
-- pg_settings leaves out what the account may not read.
SELECT lower(name), current_setting(name) FROM pg_settings WHERE lower(name) = ANY (?);

-- persistence
SELECT relpersistence FROM pg_class
  WHERE oid = to_regclass(format('%I.%I', current_schema(), '{namespace}'))
    OR (relnamespace = to_regnamespace('{namespace}') AND relkind = 'r');

-- encrypted
SELECT ssl::text FROM pg_stat_ssl WHERE pid = pg_backend_pid();

-- read_only
SHOW transaction_read_only;

-- flushed
-- The end of the log that standbys are sent, in bytes.
SELECT pg_current_wal_flush_lsn() - '0/0';

-- replayed
SELECT coalesce(pg_last_wal_replay_lsn(), '0/0') - '0/0';

-- streaming
SELECT application_name FROM pg_stat_replication WHERE state = 'streaming';

-- write_nothing
-- A commit waits for standbys only if its transaction wrote to the log. This changes no table.
SELECT pg_logical_emit_message(true, 'storebench', '');

-- mark_log
-- Recovery knows that it has reached a moment only when it meets a later commit.
SELECT set_config('synchronous_commit', 'local', true),
  pg_logical_emit_message(true, 'storebench', '');

-- switch_log
-- Gives the name of the file that it ended.
SELECT pg_walfile_name(pg_switch_wal() - 1);

-- unarchived
SELECT left(name, -length('.ready')) FROM pg_ls_archive_statusdir() WHERE name LIKE '%.ready';

-- system_identifier
SELECT system_identifier FROM pg_control_system();

-- unlogged
SELECT oid::regclass FROM pg_class WHERE relpersistence = 'u' AND relkind = 'r' ORDER BY oid;

-- slots
SELECT slot_name FROM pg_replication_slots;

-- cloned
-- pg_basebackup leaves its list of the files that it copied in the new data folder.
SELECT sum((file ->> 'Size')::bigint)
  FROM json_array_elements(pg_read_file('backup_manifest')::json -> 'Files') AS file;

-- reconnect_interval
SELECT trim_scale(setting::numeric / 1000) FROM pg_settings
  WHERE name = 'wal_retrieve_retry_interval';

-- size
SELECT sum(pg_total_relation_size(oid)) FROM (
  SELECT to_regclass(format('%I.%I', current_schema(), own))::oid
    FROM unnest(string_to_array('{namespace} {namespace}__series {namespace}__counters', ' ')) AS own
  UNION
  SELECT oid FROM pg_class
    WHERE relnamespace = to_regnamespace('{namespace}') AND relkind IN ('r', 'm')) AS tables (oid);

-- buffers
SELECT pg_size_bytes(current_setting('shared_buffers'));

-- ycsb_persistence
-- The name comes in hexadecimal, which no setting of the server reads differently.
SELECT relpersistence FROM pg_class
  WHERE oid = to_regclass(convert_from(decode('{ycsb}', 'hex'), 'UTF8'));

-- ycsb_size
SELECT sum(pg_total_relation_size(oid)) FROM pg_class,
    to_regclass(convert_from(decode('{ycsb}', 'hex'), 'UTF8')) AS root
  WHERE oid = root OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = root);
