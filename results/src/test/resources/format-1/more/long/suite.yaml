name: long
workload:
  name: expiring
  keys:
    distribution: uniform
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
    read: 60.0
    upsert: 40.0
  scan-length:
    distribution: uniform
    min: 1
    max: 100
  ttl: 5s
records: 100
keep: false
rate: 20
shape:
  wave:
  - 20%
  - 100%
  every: 20s
arrivals: poisson
pacing: sleep
connections: 2
pipeline: 1
max-in-flight: 1024
warmup: 0s
duration: 1h
timeout: 1s
trials: 1
seed: 1
stores:
- name: sqlite
  type: sqlite
  durability: async
  memory: 1gb
faults: []
