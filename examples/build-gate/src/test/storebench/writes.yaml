# Synced writes must reach a fixed figure.
workload: {name: writes, mix: {update: 1}}
records: 200
connections: 1
warmup: 1s
duration: 1s
stores: [sqlite]
require: {throughput: 5}
