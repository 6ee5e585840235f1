# What do counters per time slice buy over grouping raw calls, and are they exact?
name: call-records
workload: call-records
records: 30k
rate: 200
warmup: 5s
duration: 15s
stores: [postgres, mongodb, redis]
