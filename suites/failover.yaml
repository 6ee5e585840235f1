# Three nodes each of Redis, Postgres, MongoDB and Cassandra, with the primary killed under load
name: failover
workload: ycsb-a
records: 20k
rate: 200          # low enough for three nodes and the load to share a small machine
warmup: 20s        # Cassandra's JVMs need this long to compile their code
duration: 120s
slo: {p99: 100ms}  # one measure of usual latency for all four
stores:
  - {name: redis-sentinel, type: redis, nodes: 3}
  - {name: postgres-patroni, type: postgres, nodes: 3}
  - {name: mongodb-replica-set, type: mongodb, nodes: 3}
  - {name: cassandra-ring, type: cassandra, nodes: 3}
faults:
  # Longer than the 30 s that Sentinel and Patroni wait by default.
  - {at: 20s, do: kill, node: primary, for: 45s}
