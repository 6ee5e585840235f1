name: drills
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
keep: false
rate: 20
arrivals: poisson
pacing: sleep
connections: 4
pipeline: 1
max-in-flight: 1024
warmup: 1s
duration: 36s
timeout: 500ms
trials: 1
seed: 1
slo:
  p99: 400ms
recovery:
  good: 95%
  settle: 1s
stores:
- name: postgres
  type: postgres
  durability: sync
  memory: 128mb
  topology: patroni
  nodes: 2
  acknowledge: one
  read-from: primary
  host: process
faults:
- at: 2s
  do: backup
  wait: 6s
  restore-to: 14s
- at: 16s
  do: kill
  node: etcd
  for: 1s
- at: 18s
  do: add-node
  wait: 2s
