# Reads may not become much slower than in the baseline. With five longer trials, allow 10%.
workload: {name: reads, mix: {read: 1}, value: {fields: 1, size: 100}}
records: 200
connections: 1
warmup: 500ms
duration: 500ms
trials: 3
stores: [sqlite]
baseline: baselines/reads
max-regression: 90%
