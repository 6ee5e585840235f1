# Times the loading of a million records of 1 KB into each store. See docs/benchmarks.md.
name: bulk-load
workload: ycsb-c
records: 1m
rate: 200
warmup: 2s
duration: 10s
timeout: 5s
stores:
  - {type: rocksdb, memory: 2gb}
  - {type: sqlite, memory: 2gb}
  - {type: redis, memory: 2gb}
  - {type: postgres, memory: 2gb}
  - {type: mongodb, memory: 2gb}
  - {type: cassandra, memory: 2gb}
