# The p99 of a keystroke's look-up by prefix, on five stores; starts each server
name: word-completion
workload: word-completion
records: 100k
rate: 300          # low enough for Cassandra, whose scans take several round trips
slo: {p99: 50ms}
warmup: 15s        # for Cassandra's JVM to compile its code
duration: 15s
stores: [rocksdb, redis, postgres, mongodb, cassandra]
