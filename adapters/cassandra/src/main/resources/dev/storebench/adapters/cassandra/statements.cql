-- create-keyspace
CREATE KEYSPACE IF NOT EXISTS {keyspace}
WITH replication = {replication}
AND durable_writes = {durable};

-- create-records
CREATE TABLE IF NOT EXISTS {table} ("record-key" text PRIMARY KEY, {columns});

-- create-index
CREATE TABLE IF NOT EXISTS {table}
(level int, prefix text, entry text, PRIMARY KEY ((level, prefix), entry))
WITH gc_grace_seconds = {grace};

-- create-series
CREATE TABLE IF NOT EXISTS {table}
(name text, time bigint, id bigint, value blob, PRIMARY KEY (name, time, id));

-- create-counters
CREATE TABLE IF NOT EXISTS {table} (name text PRIMARY KEY, total counter);

-- create-note
CREATE TABLE IF NOT EXISTS {table} (id int PRIMARY KEY, note text);

-- drop-keyspace
DROP KEYSPACE IF EXISTS {keyspace};

-- drop-table
DROP TABLE IF EXISTS {table};

-- flush-period
ALTER {kind} {table} WITH memtable_flush_period_in_ms = {millis};

-- read
SELECT {columns} FROM {table} WHERE "record-key" = ?;

-- insert
INSERT INTO {table} ({columns}, "record-key") VALUES ({markers}, ?) USING TTL ?;

-- update
UPDATE {table} USING TTL ? SET {assignments} WHERE "record-key" = ?;

-- delete
DELETE FROM {table} WHERE "record-key" = ?;

-- add-entry
INSERT INTO {table} (level, prefix, entry) VALUES (?, ?, ?) USING TTL ?;

-- remove-entry
DELETE FROM {table} WHERE level = ? AND prefix = ? AND entry = ?;

-- entries
SELECT entry FROM {table} WHERE level = ? AND prefix = ? AND entry >= ? LIMIT ?;

-- append
INSERT INTO {table} (name, time, id, value) VALUES (?, ?, ?, ?);

-- range
SELECT time, id, value FROM {table} WHERE name = ? AND time >= ? AND time < ? LIMIT ?;

-- increment
UPDATE {table} SET total = total + ? WHERE name = ?;

-- total
SELECT total FROM {table} WHERE name = ?;

-- write-note
INSERT INTO {table} (id, note) VALUES (0, ?);

-- read-note
SELECT note FROM {table} WHERE id = 0;

-- keyspaces
SELECT keyspace_name FROM system_schema.keyspaces;

-- keyspace
SELECT durable_writes, replication FROM system_schema.keyspaces WHERE keyspace_name = ?;

-- tables
SELECT table_name, compaction, compression, memtable_flush_period_in_ms
FROM system_schema.tables WHERE keyspace_name = ?;

-- views
SELECT view_name, compaction, compression, memtable_flush_period_in_ms
FROM system_schema.views WHERE keyspace_name = ?;

-- table-flags
SELECT flags FROM system_schema.tables WHERE keyspace_name = ? AND table_name = ?;

-- schema-version
SELECT schema_version FROM system.local WHERE key = 'local';

-- settings
SELECT name, value FROM system_views.settings;

-- thread-pools
SELECT name, active_tasks, pending_tasks, completed_tasks FROM system_views.thread_pools;

-- compactions
SELECT keyspace_name, table_name, progress FROM system_views.sstable_tasks;

-- hints
SELECT host_id, status, files, oldest FROM system_views.pending_hints;

-- some-settings
SELECT name, value FROM system_views.settings WHERE name IN ?;

/* Cassandra 4 demands ALLOW FILTERING for a part of the partition key. */
-- disk-usage
SELECT table_name, mebibytes FROM system_views.disk_usage WHERE keyspace_name = ? ALLOW FILTERING;

-- roll-call
SELECT session_id FROM system_traces.sessions
WHERE session_id = 00000000-0000-0000-0000-000000000000;

-- roll-call-at
SELECT session_id FROM system_traces.sessions WHERE token(session_id) = ? LIMIT 1;

-- peers
SELECT host_id FROM system.peers_v2;

-- streams
SELECT operation, bytes_to_receive, bytes_sent FROM system_views.streaming;

-- whole-schema
DESCRIBE SCHEMA WITH INTERNALS;

-- ycsb-create
CREATE TABLE IF NOT EXISTS {table} (y_id varchar PRIMARY KEY, {definitions});

-- ycsb-read
SELECT {columns} FROM {table} WHERE y_id = ? LIMIT 1;

-- ycsb-scan
SELECT {columns}, y_id FROM {table} WHERE token(y_id) >= token(?) LIMIT ?;

-- ycsb-insert
INSERT INTO {table} ({columns}, y_id) VALUES ({markers}, ?);

-- ycsb-update
UPDATE {table} SET {assignments} WHERE y_id = ?;

-- ycsb-delete
DELETE FROM {table} WHERE y_id = ?;
