# Does "add to cart" fail, or lose an item, with or without a node dying?
name: shopping-cart
workload: shopping-cart
records: 2k
rate: 200
warmup: 5s
duration: 24s
slo: {p99: 100ms}
stores:
  - {name: redis-sentinel, type: redis, nodes: 3, failure-timeout: 2s}
  - {name: mongodb-replica-set, type: mongodb, nodes: 3, failure-timeout: 2s}
  - {name: cassandra-ring, type: cassandra, nodes: 3}
faults:
  - {at: 6s, do: kill, node: primary, for: 7s}
