-- As in YCSB, columns are not quoted, and a read fetches all of them.

-- create
CREATE TABLE IF NOT EXISTS {table} (YCSB_KEY VARCHAR(255) PRIMARY KEY, {definitions});

-- probe
SELECT YCSB_KEY, {columns} FROM {table} LIMIT 0;

-- read
SELECT * FROM {table} WHERE YCSB_KEY = ?;

-- scan
SELECT * FROM {table} WHERE YCSB_KEY >= ? ORDER BY YCSB_KEY LIMIT ?;

-- insert
INSERT INTO {table} ({columns}, YCSB_KEY) VALUES ({parameters}, ?);

-- upsert
INSERT INTO {table} ({columns}, YCSB_KEY) VALUES ({parameters}, ?)
  ON CONFLICT (YCSB_KEY) DO UPDATE SET {replacements};

-- update
UPDATE {table} SET {assignments} WHERE YCSB_KEY = ?;

-- delete
DELETE FROM {table} WHERE YCSB_KEY = ?;
