# Synced writes must reach a fixed figure.
workload: {name: writes, mix: {update: 1}}
records: 200
connections: 1
warmup: 0
duration: 1s
stores: [sqlite]
require: {throughput: 5}
