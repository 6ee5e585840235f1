# RocksDB and SQLite under YCSB A, each killed with SIGKILL and restarted under load
name: quickstart
workload: ycsb-a
records: 10k
rate: 200          # half are synced writes: low enough for an ordinary disk
warmup: 3s
duration: 20s
stores: [rocksdb, sqlite]
faults:
  - {at: 8s, do: kill, for: 1s}
