# yaml-language-server: $schema=./storebench.schema.json
# A storebench suite. "storebench check FILE" shows its plan, and "storebench run FILE" runs it.
# Every top-level key is also a flag, which wins over this file: --rate 500

workload: ycsb-a     # a name from "storebench list", a YAML or YCSB file, or a block such as:
# workload:
#   name: profiles
#   keys: {distribution: zipf, exponent: 0.99}
#   value: {fields: 10, size: 100}
#   mix: {read: 95, update: 5}
# workload: {extends: blog-comments, mix: {show: 50, comment: 50}}   # statements, in several data models
# model: [embedded, referenced]                                      # default: all

records: 100k        # loaded before each trial
rate: 200            # requests a second; also a list, max (closed loop), find (capacity) or 60% of it
connections: 16
warmup: 10s          # counts nowhere
duration: 30s        # the measured phase
timeout: 1s
trials: 1            # each starts from fresh data; naming a winner needs 3, better 5

slo: {p99: 50ms}     # what a good request is; a miss is a finding
# require: {p99: 100ms, throughput: 190, recovery: 15s, lost: 0}   # a miss exits with 1
# baseline: runs/main   # so does a regression from this earlier run
# max-regression: 10%

stores:
  - rocksdb
  - name: sqlite-synced
    type: sqlite
    durability: sync # none, async or sync: is a write on disk when it is acknowledged?
    memory: 1gb
  # - redis          # no url: storebench starts redis-server, and removes it afterwards
  # - type: mongodb
  #   nodes: 3       # a cluster, which fails over by itself
  #   acknowledge: majority
  # - name: staging  # your own server: storebench touches only the keys that it makes
  #   url: redis://localhost:6379
  #   password: ${REDIS_PASSWORD}

faults:              # kill, stop, pause, wipe, partition, isolate, loss or command
  - {at: 10s, do: kill, for: 2s}   # "at" counts from the end of the warm-up
