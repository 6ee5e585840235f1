# How fast RocksDB and Postgres can each take in samples from many hosts within the SLO
name: monitoring
workload: monitoring
records: 30k
rate: find         # 10 to 15 fresh trials a store, so only two stores, and short steps
slo: {p99: 50ms}
warmup: 2s
duration: 8s
stores: [rocksdb, postgres]
