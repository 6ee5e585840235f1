name: generators
workload:
  name: scans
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
    read: 50.0
    update: 40.0
    scan: 10.0
  scan-length: 5
records: 100
keep: false
rate: 40
arrivals: poisson
pacing: sleep
connections: 2
pipeline: 1
max-in-flight: 1024
warmup: 1s
duration: 5s
timeout: 1s
trials: 1
seed: 1
slo:
  p99: 400ms
recovery:
  good: 95%
  settle: 1s
stores:
- name: redis
  type: redis
  url: redis://127.0.0.1:31877
  faults:
  - at: 2s
    do: command
    for: 500ms
    run: redis-cli -p 31877 client pause 700 write
    undo: rm struck
    struck-when: test -e struck || ! touch struck
    ready-when: redis-cli -p 31877 ping
    timeout: 5m
faults: []
