# MVStore is killed with SIGKILL under load. It must come back, with every acknowledged write.
workload: ycsb-a
records: 1000
rate: 100
connections: 2
warmup: 2s
duration: 6s
slo: {p99: 500ms}
recovery: {settle: 500ms}
stores: [mvstore]
faults:
  - {at: 1500ms, do: kill, for: 200ms}
require: {recovery: 4s, lost: 0}
