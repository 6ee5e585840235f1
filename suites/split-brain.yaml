# Redis Sentinel's primary cut from its peers: writes lost without an error, and the cure
name: split-brain
workload: ycsb-a
records: 10k
rate: 500
warmup: 3s
duration: 45s
stores:
  - {name: acknowledge-one, type: redis, nodes: 3, acknowledge: one, failure-timeout: 2s}
  - {name: acknowledge-majority, type: redis, nodes: 3, acknowledge: majority, failure-timeout: 2s}
faults:
  - {at: 10s, do: partition, node: primary, for: 10s}
