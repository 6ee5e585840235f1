# Are jobs lost or done twice when the queue's primary dies?
name: job-queue
workload: job-queue
records: 2k        # jobs that wait at the start, so that a take seldom finds none
rate: 200
warmup: 5s
duration: 24s
slo: {p99: 100ms}
stores:
  - {name: redis-sentinel, type: redis, nodes: 3, failure-timeout: 2s}
  - postgres       # one node, which is killed and starts again
  - {name: mongodb-replica-set, type: mongodb, nodes: 3, failure-timeout: 2s}
faults:
  - {at: 6s, do: kill, node: primary, for: 7s}
