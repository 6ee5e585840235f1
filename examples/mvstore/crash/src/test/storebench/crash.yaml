# MVStore is killed with SIGKILL under load. It must come back, with every acknowledged write.
workload: ycsb-a
records: 1000
rate: 50
connections: 2
warmup: 2s
duration: 9s
slo: {p99: 900ms}
recovery: {settle: 500ms}
stores: [mvstore]
faults:
  - {at: 1500ms, do: kill, for: 200ms}
require: {recovery: 7s, lost: 0}
