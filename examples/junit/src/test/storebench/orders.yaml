# A real suite needs a warm-up and a longer duration.
workload: ycsb-a
records: 500
rate: 200
connections: 2
warmup: 500ms
duration: 1s
stores: [sqlite]
require: {p99: 900ms}
