-- create
CREATE TABLE IF NOT EXISTS {table} ("$key" BLOB NOT NULL PRIMARY KEY, {definitions});

-- read
SELECT {columns} FROM {table} WHERE "$key" = ?;

-- scan
SELECT {columns}, "$key" FROM {table} WHERE "$key" >= ? ORDER BY "$key" LIMIT ?;

-- insert
INSERT INTO {table} ({columns}, "$key") VALUES ({parameters}, ?);

-- upsert
INSERT INTO {table} ({columns}, "$key") VALUES ({parameters}, ?)
  ON CONFLICT ("$key") DO UPDATE SET {replacements};

-- update
UPDATE {table} SET {assignments} WHERE "$key" = ?;

-- delete
DELETE FROM {table} WHERE "$key" = ?;

-- drop
DROP TABLE IF EXISTS {table};

-- optimize
PRAGMA optimize = 0x10002;

-- checkpoint
PRAGMA wal_checkpoint(TRUNCATE);
