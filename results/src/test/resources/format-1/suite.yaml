name: format-1
workload:
  name: mixed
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
    read: 45.0
    update: 45.0
    increment: 10.0
  scan-length:
    distribution: uniform
    min: 1
    max: 100
records: 200
keep: false
rate: 100
arrivals: poisson
connections: 16
max-in-flight: 1024
warmup: 1s
duration: 16s
timeout: 500ms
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
  faults:
  - at: 2s
    do: kill
    node: primary
    for: 500ms
  - at: 13s
    do: wipe
    node: primary
    for: 500ms
- name: redis
  type: redis
  durability: sync
  memory: 128mb
  topology: sentinel
  nodes: 3
  acknowledge: one
  read-from: any
  failure-timeout: 1s
  faults:
  - at: 2s
    do: partition
    node: primary
    for: 7s
faults: []
