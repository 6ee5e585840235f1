name: format-1
workload:
  name: ycsb-a
  keys:
    distribution: ycsb-zipfian
    order: hashed
    padding: 1
  value:
    fields: 10
    field-prefix: field
    size: 100
    compressible: 0.0
    read: all
    update: one
  mix:
    read: 50.0
    update: 50.0
  scan-length:
    distribution: uniform
    min: 1
    max: 100
records: 200
rate: 100
arrivals: poisson
connections: 16
max-in-flight: 1024
warmup: 1s
duration: 6s
timeout: 1s
trials: 1
seed: 1
slo:
  p99: 200ms
require:
  lost: 0
recovery:
  good: 95%
  settle: 1s
stores:
- name: sqlite
  type: sqlite
  durability: sync
  memory: 1gb
- name: redis
  type: redis
  durability: none
  memory: 1gb
faults:
- at: 2s
  do: kill
  node: primary
  for: 500ms
