# A real suite needs a longer warm-up and duration.
workload: ycsb-a
records: 500
rate: 200
connections: 2
warmup: 1s
duration: 1s
stores: [sqlite]
require: {p99: 900ms}
