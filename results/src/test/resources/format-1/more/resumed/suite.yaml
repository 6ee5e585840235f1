name: gated
workload:
  name: waiting
  mix:
    take: '1'
  models:
    list:
      redis:
        take: BRPOP jobs 0.8
records: 1
keep: false
rate: 5
arrivals: even
pacing: sleep
connections: 8
pipeline: 1
max-in-flight: 1024
warmup: 1s
duration: 1s
timeout: 3s
trials: 3
seed: 1
baseline: earlier
max-regression: 5%
stores:
- name: redis
  type: redis
  url: redis://127.0.0.1:31877
faults: []
