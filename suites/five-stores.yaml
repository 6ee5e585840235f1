# RocksDB, Redis, Postgres, MongoDB and Cassandra side by side under YCSB A; starts each server
name: five-stores
workload: ycsb-a
records: 50k
rate: 500          # half are synced writes: low enough for an ordinary disk
warmup: 20s        # Cassandra's JVM needs this long to compile its code
duration: 30s
stores: [rocksdb, redis, postgres, mongodb, cassandra]
