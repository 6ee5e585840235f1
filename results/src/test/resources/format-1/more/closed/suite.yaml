name: closed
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
records: 100
keep: false
rate: max
arrivals: poisson
pacing: sleep
connections: 1
pipeline: 1
max-in-flight: 1024
warmup: 0s
duration: 500ms
timeout: 1s
trials: 1
seed: 1
stores:
- name: noop
  type: noop
  durability: sync
  memory: 1gb
faults: []
