# Reads and updates of data three times each store's memory; Redis cannot hold it, and fails
name: beyond-memory
workload:
  name: beyond-memory
  keys: uniform    # no hot set for a cache to keep
  value: {fields: 1, size: 1000}
  mix: {read: 95, update: 5}
records: 800k
rate: 500
warmup: 5s
duration: 15s
stores:            # 256mb is the least that MongoDB takes
  - {type: rocksdb, memory: 256mb}
  - {type: sqlite, memory: 256mb}
  - {type: redis, memory: 256mb}
  - {type: postgres, memory: 256mb}
  - {type: mongodb, memory: 256mb}
