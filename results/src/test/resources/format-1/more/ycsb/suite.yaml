name: sqlite workloadf
ycsb:
  command: run jdbc
  operationcount: '100'
  db.url: jdbc:sqlite:ycsb.db
  dataintegrity: 'true'
workload:
  name: workloadf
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
    read: 0.5
    read-modify-write: 0.5
  scan-length:
    distribution: uniform
    min: 1
    max: 100
records: 50
keep: false
rate: 50
arrivals: even
pacing: sleep
connections: 1
pipeline: 1
max-in-flight: 1024
warmup: 0s
duration: 168h
timeout: 60s
trials: 1
seed: 908148290
stores:
- type: sqlite
  name: sqlite
