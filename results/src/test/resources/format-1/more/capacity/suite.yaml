name: capacity
workload:
  name: waiting
  mix:
    take: '1'
  models:
    list:
      redis:
        take: BRPOP jobs 0.1
records: 1
keep: false
rate:
- find
- 50%
arrivals: even
pacing: sleep
connections: 4
pipeline: 1
max-in-flight: 1024
warmup: 0s
duration: 2s
timeout: 2s
trials: 1
seed: 1
slo:
  p99: 400ms
stores:
- name: redis
  type: redis
  url: redis://127.0.0.1:31877
faults: []
