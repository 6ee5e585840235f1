# Redis with and without a synced log, each frozen and then killed; needs redis-server
name: redis-faults
workload: ycsb-a
records: 10k
rate: 1000
warmup: 3s
duration: 36s
stores:
  - {name: redis-synced, type: redis, durability: sync}
  - {name: redis-no-log, type: redis, durability: none}
faults:
  - {at: 10s, do: pause, for: 2s}
  - {at: 23s, do: kill, for: 1s}
